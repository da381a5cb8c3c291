#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace argmine::server {

// Runs every request's work on the one OpenMP pool, first come first served. A request that finds the server
// idle gets all the cores; under load, each core takes a request of its own. Connection threads never
// compute, so neither the threads at work nor the memory grow with the number of clients.
class WorkQueue {
 public:
  explicit WorkQueue(int threads);
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  ~WorkQueue();

  // Waits until the work is done, and rethrows what it threw.
  void run(std::function<void()> work);

 private:
  void dispatch();
  void work_until_idle();

  int threads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::packaged_task<void()>> waiting_;
  int running_ = 0;
  bool closing_ = false;
  std::thread dispatcher_;
};

}  // namespace argmine::server
