#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace argmine::server {

// Runs the requests' work, so that neither the threads at work nor the memory grow with the number of
// clients. A request that finds the server idle gets all the cores; under load, each takes one.
//
// No size tells how long a request will take, so each starts as a short one. One that runs long moves to one
// of a few places of their own, and frees its own for the next. If those are all taken, it is stopped, and
// starts again once one is free. So long requests never keep short ones waiting for long.
class WorkQueue {
 public:
  explicit WorkQueue(int threads);
  WorkQueue(const WorkQueue&) = delete;
  WorkQueue& operator=(const WorkQueue&) = delete;
  ~WorkQueue();

  // Waits until the work is done, and rethrows what it threw. `work` may be started twice. Once `abandoned`
  // says so, the work is stopped, and Interrupted is thrown. Fewer `bytes` go first, within limits.
  void run(std::function<void()> work, std::size_t bytes, const std::function<bool()>& abandoned);

 private:
  using Clock = std::chrono::steady_clock;
  struct Job;
  struct Lane {
    std::size_t places = 0;
    std::size_t taken = 0;
    std::multimap<Clock::time_point, std::shared_ptr<Job>> waiting;

    bool ready() const { return taken < places && !waiting.empty(); }
  };

  void work_until_closed();
  bool attempt(Job& job, bool alone);
  bool must_stop(Job& job, Clock::time_point started);

  std::mutex mutex_;
  std::condition_variable changed_;
  Lane short_;
  Lane long_;
  bool closing_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace argmine::server
