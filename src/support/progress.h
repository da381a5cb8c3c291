#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "argmine/options.h"

namespace argmine {

// Gives a one-line remark to `options.on_notice`, or writes it to standard error.
void notify(const Options& options, const std::string& message);

// A bar with the time left, on standard error. It draws only on a terminal, only once the work has taken
// a moment, and erases itself at the end. Any thread may advance it.
class ProgressBar {
 public:
  ProgressBar(std::string label, std::size_t total);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  void advance(std::size_t steps = 1);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace argmine
