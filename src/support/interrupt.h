#pragma once

#include <functional>

namespace argmine {

// No std::exception, so that no handler on the way mistakes it for a failure.
struct Interrupted {};

// Lets a caller stop long work: Python for a signal, the server for a client that has left. Until the end of
// the scope, check_interrupt() on this thread asks `wanted` about ten times a second.
class InterruptScope {
 public:
  // With `all`, the threads of parallel_for ask too, perhaps at once.
  enum class Threads { own, all };
  struct Question {
    std::function<bool()> wanted;
    Threads threads = Threads::own;
  };

  explicit InterruptScope(std::function<bool()> wanted, Threads threads = Threads::own);
  // What this thread's helpers must ask, or an empty function.
  static std::function<bool()> for_helpers();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();

 private:
  Question outer_;
};

// Throws Interrupted if the scope wants it. parallel_for and progress bars call this between their steps.
void check_interrupt();

}  // namespace argmine
