#include "server/work_queue.h"

#include <algorithm>
#include <future>
#include <optional>

#include "support/interrupt.h"
#include "support/parallel.h"

namespace argmine::server {

using namespace std::chrono_literals;

struct WorkQueue::Job {
  std::function<void()> work;
  std::promise<void> done;
  Lane* lane = nullptr;
  bool abandoned = false;
};

WorkQueue::WorkQueue(int threads) {
  short_.places = thread_count(threads);
  long_.places = std::max<std::size_t>(1, short_.places / 2);
  for (std::size_t i = 0; i < short_.places + long_.places; ++i)
    workers_.emplace_back([this] { work_until_closed(); });
}

WorkQueue::~WorkQueue() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void WorkQueue::run(std::function<void()> work, std::size_t bytes, const std::function<bool()>& abandoned) {
  const auto job = std::make_shared<Job>(std::move(work));
  std::future<void> done = job->done.get_future();
  {
    // A large request queues as if it had come a little later, so that none waits for ever.
    const std::lock_guard lock(mutex_);
    short_.waiting.emplace(Clock::now() + 10us * static_cast<int>(std::min<std::size_t>(bytes, 1'000'000)),
                           job);
  }
  changed_.notify_all();
  while (done.wait_for(50ms) != std::future_status::ready) {
    if (!abandoned()) continue;
    const std::lock_guard lock(mutex_);
    job->abandoned = true;
    const auto is_ours = [&](const auto& entry) { return entry.second == job; };
    if (std::erase_if(short_.waiting, is_ours) + std::erase_if(long_.waiting, is_ours) > 0)
      throw Interrupted();
  }
  done.get();
}

void WorkQueue::work_until_closed() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || short_.ready() || long_.ready(); });
    if (closing_) return;
    Lane& lane = short_.ready() ? short_ : long_;
    const std::shared_ptr<Job> job = lane.waiting.extract(lane.waiting.begin()).mapped();
    const bool alone = short_.taken + long_.taken == 0 && short_.waiting.empty();
    job->lane = &lane;
    ++lane.taken;
    lock.unlock();
    const bool ended = attempt(*job, alone);
    lock.lock();
    --job->lane->taken;
    if (!ended && job->abandoned) job->done.set_exception(std::make_exception_ptr(Interrupted()));
    if (!ended && !job->abandoned) long_.waiting.emplace(Clock::now(), job);
    changed_.notify_all();
  }
}

// Returns false if the job was stopped.
bool WorkQueue::attempt(Job& job, bool alone) {
  try {
    const InterruptScope scope([&, started = Clock::now()] { return must_stop(job, started); },
                               InterruptScope::Threads::all);
    std::optional<OneCore> beside_others;
    if (!alone) beside_others.emplace();
    job.work();
    job.done.set_value();
  } catch (const Interrupted&) {
    return false;
  } catch (...) {
    job.done.set_exception(std::current_exception());
  }
  return true;
}

bool WorkQueue::must_stop(Job& job, Clock::time_point started) {
  const std::lock_guard lock(mutex_);
  if (job.abandoned || job.lane == &long_ || Clock::now() < started + 1s) return job.abandoned;
  if (long_.taken == long_.places || !long_.waiting.empty()) return true;
  --short_.taken;
  ++long_.taken;
  job.lane = &long_;
  changed_.notify_all();
  return false;
}

}  // namespace argmine::server
