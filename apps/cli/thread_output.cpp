#include "thread_output.h"

#include "command.h"

namespace argmine::cli {

void ThreadOutput::add_limit_flag(CLI::App& command) {
  command.add_option("--limit", limit_, "Show each reply's length against this many characters")
      ->check(CLI::Range(1, 10'000'000));
}

void ThreadOutput::start(const std::vector<fs::path>& inputs) {
  writer_.emplace(report::thread_format(output_->format()), output_->terminal());
  output_->start(inputs);
}

void ThreadOutput::write(Thread thread) {
  for (const std::string& notice : thread.notices) print_notice(notice);
  if (limit_ > 0) thread.limit = limit_;
  const std::string bytes = writer_.value().add(std::move(thread));
  if (!bytes.empty()) output_->write(bytes);
}

void ThreadOutput::finish() {
  if (const std::string bytes = writer_.value().finish(); !bytes.empty()) output_->write(bytes);
  output_->finish();
}

}  // namespace argmine::cli
