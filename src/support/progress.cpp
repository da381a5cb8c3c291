#include "support/progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <indicators/progress_bar.hpp>
#include <iostream>
#include <mutex>

namespace argmine {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

void notify(const Options& options, const std::string& message) {
  if (options.on_notice) {
    options.on_notice(message);
  } else {
    fmt::print(stderr, "argmine: {}\n", message);
  }
}

struct ProgressBar::State {
  indicators::ProgressBar bar{indicators::option::BarWidth{24}, indicators::option::ShowPercentage{true},
                              indicators::option::Stream{std::cerr}};
  std::mutex mutex;
  std::size_t total = 0;
  std::size_t done = 0;
  Clock::time_point start = Clock::now();
  Clock::time_point next_draw = start + 500ms;
  bool drawn = false;
};

ProgressBar::ProgressBar(std::string label, std::size_t total) {
  if (isatty(STDERR_FILENO) == 0 || total == 0) return;
  state_ = std::make_unique<State>();
  state_->total = total;
  state_->bar.set_option(indicators::option::PrefixText{std::move(label) + " "});
}

ProgressBar::~ProgressBar() {
  if (state_ && state_->drawn) std::cerr << "\r\033[K" << std::flush;
}

void ProgressBar::advance(std::size_t steps) {
  if (!state_) return;
  const std::lock_guard lock(state_->mutex);
  state_->done += steps;
  const auto now = Clock::now();
  if (now < state_->next_draw || state_->done == 0 || state_->done >= state_->total) return;
  const double share = static_cast<double>(state_->done) / static_cast<double>(state_->total);
  const auto left =
      static_cast<long>(std::chrono::duration<double>(now - state_->start).count() * (1 - share) / share);
  state_->bar.set_option(indicators::option::PostfixText{fmt::format("{}:{:02} left", left / 60, left % 60)});
  state_->bar.set_progress(static_cast<std::size_t>(100 * share));
  state_->next_draw = now + 200ms;
  state_->drawn = true;
}

}  // namespace argmine
