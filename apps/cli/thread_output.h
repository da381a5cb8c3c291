#pragma once

#include <optional>

#include "output.h"
#include "report/thread_formats.h"

namespace argmine::cli {

// Writes threads in the format that --format and -o ask for.
class ThreadOutput {
 public:
  // `output` must outlive it.
  explicit ThreadOutput(Output& output) : output_(&output) {}

  void add_limit_flag(CLI::App& command);
  void start(const std::vector<fs::path>& inputs);
  void write(Thread thread);
  void finish();

 private:
  Output* output_;
  std::size_t limit_ = 0;
  std::optional<report::FileWriter<Thread>> writer_;
};

}  // namespace argmine::cli
