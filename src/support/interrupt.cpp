#include "support/interrupt.h"

#include <chrono>
#include <utility>

namespace argmine {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds interval(100);

thread_local InterruptScope::Question question;
thread_local Clock::time_point next_check;

}  // namespace

InterruptScope::InterruptScope(std::function<bool()> wanted, Threads threads)
    : outer_(std::exchange(question, {std::move(wanted), threads})) {
  next_check = Clock::now() + interval;
}

InterruptScope::~InterruptScope() { question = std::move(outer_); }

std::function<bool()> InterruptScope::for_helpers() {
  return question.threads == Threads::all ? question.wanted : nullptr;
}

void check_interrupt() {
  if (!question.wanted || Clock::now() < next_check) return;
  if (question.wanted()) throw Interrupted();
  next_check = Clock::now() + interval;
}

}  // namespace argmine
