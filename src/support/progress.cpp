#include "support/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <mutex>

#include "support/interrupt.h"

namespace argmine {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\r\033[K";
std::atomic<bool> bar_on_screen = false;

std::string rate_text(double per_second) {
  if (per_second >= 1e6) return fmt::format("{:.1f}M/s", per_second / 1e6);
  if (per_second >= 1e4) return fmt::format("{:.0f}k/s", per_second / 1e3);
  return fmt::format("{:.{}f}/s", per_second, per_second >= 10 ? 0 : 2);
}

std::string time_text(long seconds) {
  return seconds < 3600 ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                        : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

}  // namespace

void notify(const Options& options, const std::string& message) {
  if (options.on_notice) {
    options.on_notice(message);
  } else {
    fmt::print(stderr, "{}argmine: {}\n", bar_on_screen.exchange(false) ? erase_line : "", message);
  }
}

struct ProgressBar::State {
  indicators::ProgressBar bar{indicators::option::BarWidth{24}, indicators::option::ShowPercentage{true},
                              indicators::option::Stream{std::cerr}};
  std::string label;
  std::mutex mutex;
  std::size_t total = 0;
  std::size_t done = 0;
  Clock::time_point start = Clock::now();
  Clock::time_point next_draw = start + 500ms;
};

ProgressBar::ProgressBar(std::string label, std::size_t total) {
  if (isatty(STDERR_FILENO) == 0) return;
  state_ = std::make_unique<State>();
  state_->total = total;
  state_->bar.set_option(indicators::option::PrefixText{label + " "});
  state_->label = std::move(label);
}

ProgressBar::~ProgressBar() {
  if (state_ && bar_on_screen.exchange(false)) std::cerr << erase_line << std::flush;
}

void ProgressBar::advance(std::size_t steps) {
  check_interrupt();
  if (!state_) return;
  const std::lock_guard lock(state_->mutex);
  const std::size_t done = state_->done += steps;
  const auto now = Clock::now();
  if (now < state_->next_draw || done == 0 || done == state_->total) return;
  const double rate = static_cast<double>(done) / std::chrono::duration<double>(now - state_->start).count();
  if (done < state_->total) {
    const auto left = static_cast<long>(static_cast<double>(state_->total - done) / rate);
    state_->bar.set_option(
        indicators::option::PostfixText{fmt::format("{}, {} left", rate_text(rate), time_text(left))});
    state_->bar.set_progress(100 * done / state_->total);
  } else {
    // The total is 0 for unknown, or was too low an estimate.
    std::cerr << fmt::format("{}{} {} done, {}\r", erase_line, state_->label, done, rate_text(rate))
              << std::flush;
  }
  state_->next_draw = now + 200ms;
  bar_on_screen = true;
}

}  // namespace argmine
