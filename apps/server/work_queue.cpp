#include "server/work_queue.h"

#include "support/parallel.h"

namespace argmine::server {

WorkQueue::WorkQueue(int threads) : threads_(thread_count(threads)), dispatcher_([this] { dispatch(); }) {}

WorkQueue::~WorkQueue() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  dispatcher_.join();
}

void WorkQueue::run(std::function<void()> work) {
  std::future<void> done;
  {
    const std::lock_guard lock(mutex_);
    done = waiting_.emplace_back(std::move(work)).get_future();
  }
  changed_.notify_all();
  done.get();
}

void WorkQueue::dispatch() {
  while (true) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closing_ || !waiting_.empty(); });
    if (waiting_.empty()) return;
    if (waiting_.size() > 1) {
      lock.unlock();
      parallel_for(threads_, threads_, [&](std::size_t) { work_until_idle(); });
    } else {
      std::packaged_task<void()> task = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      task();
    }
  }
}

void WorkQueue::work_until_idle() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return running_ == 0 || !waiting_.empty(); });
    if (waiting_.empty()) return;
    std::packaged_task<void()> task = std::move(waiting_.front());
    waiting_.pop_front();
    ++running_;
    lock.unlock();
    task();
    lock.lock();
    if (--running_ == 0) changed_.notify_all();
  }
}

}  // namespace argmine::server
