#include "support/parallel.h"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <optional>
#include <utility>
#include <vector>

#include "support/interrupt.h"

namespace argmine {

namespace {

thread_local bool one_core = false;

}  // namespace

int thread_count(int requested) { return requested > 0 ? requested : omp_get_num_procs(); }

int threads_available(int requested) {
  return one_core || omp_in_parallel() != 0 ? 1 : thread_count(requested);
}

OneCore::OneCore() : outer_(std::exchange(one_core, true)) {}

OneCore::~OneCore() { one_core = outer_; }

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  const int available = threads_available(threads);
  if (count <= 1 || available == 1) {
    const ThreadLimit limit(available);
    for (std::size_t i = 0; i < count; ++i) {
      check_interrupt();
      work(i);
    }
    return;
  }
  std::vector<std::exception_ptr> errors(count);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  const std::function<bool()> stop_wanted = InterruptScope::for_helpers();
#pragma omp parallel num_threads(static_cast<int>(std::min<std::size_t>(available, count)))
  {
    const ThreadLimit limit(1);
    std::optional<InterruptScope> scope;
    if (omp_get_thread_num() > 0) scope.emplace(stop_wanted);
    while (!failed) {
      const std::size_t i = next++;
      if (i >= count) break;
      try {
        check_interrupt();
        work(i);
      } catch (...) {
        errors[i] = std::current_exception();
        failed = true;
      }
    }
  }
  for (const auto& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

ThreadLimit::ThreadLimit(int threads) : previous_(omp_get_max_threads()) {
  omp_set_num_threads(one_core ? 1 : thread_count(threads));
}

int ThreadLimit::current() { return omp_get_max_threads(); }

ThreadLimit::~ThreadLimit() { omp_set_num_threads(previous_); }

}  // namespace argmine
