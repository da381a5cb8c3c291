#pragma once

#include <cstddef>
#include <functional>

namespace argmine {

// `requested`, or for 0 the number of cores that this process may use.
int thread_count(int requested);

// The same, but 1 inside parallel_for or a OneCore.
int threads_available(int requested);

// Keeps all work that this thread starts on this thread, until the end of the scope.
class OneCore {
 public:
  OneCore();
  OneCore(const OneCore&) = delete;
  OneCore& operator=(const OneCore&) = delete;
  ~OneCore();

 private:
  bool outer_;
};

// Calls work(0) ... work(count - 1) on up to `threads` threads (0 for every core), and rethrows the error of
// the lowest index. It shares one OpenMP pool with libtorch and oneDNN, so inside `work` those stay on their
// thread, and their results do not depend on `threads`. A single item gets all the threads for itself.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

// Sets how many threads libtorch, oneDNN and OpenMP loops use on this thread, until the end of the scope.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;
  ~ThreadLimit();

  static int current();

 private:
  int previous_;
};

}  // namespace argmine
