#include "support/interrupt.h"

#include <chrono>
#include <utility>

namespace argmine {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds interval(100);

thread_local std::function<bool()> stop_wanted;
thread_local Clock::time_point next_check;

}  // namespace

InterruptScope::InterruptScope(std::function<bool()> wanted)
    : outer_(std::exchange(stop_wanted, std::move(wanted))) {
  next_check = Clock::now() + interval;
}

InterruptScope::~InterruptScope() { stop_wanted = std::move(outer_); }

void check_interrupt() {
  if (!stop_wanted || Clock::now() < next_check) return;
  if (stop_wanted()) throw Interrupted();
  next_check = Clock::now() + interval;
}

}  // namespace argmine
