#pragma once

#include <functional>

namespace argmine {

// No std::exception, so that no handler on the way mistakes it for a failure.
struct Interrupted {};

// Lets a caller that owns the signals, as Python does, stop long work. Until the end of the scope,
// check_interrupt() on this thread asks `wanted` about ten times a second.
class InterruptScope {
 public:
  explicit InterruptScope(std::function<bool()> wanted);
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();

 private:
  std::function<bool()> outer_;
};

// Throws Interrupted if the scope wants it. parallel_for and progress bars call this between their steps.
void check_interrupt();

}  // namespace argmine
