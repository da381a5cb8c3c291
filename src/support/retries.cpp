#include "support/retries.h"

#include <curl/curl.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <ctime>
#include <ranges>
#include <thread>

#include "support/progress.h"

namespace argmine {
namespace {

constexpr int most_request_tries = 4;
constexpr double longest_stated_wait = 60;  // seconds

std::optional<double> whole_seconds(std::string_view text) {
  double seconds = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] =
      std::from_chars(std::to_address(text.begin()), end, seconds, std::chars_format::fixed);
  if (error != std::errc() || stop != end || !std::isfinite(seconds) || seconds < 0) return std::nullopt;
  return seconds;
}

// A date is measured by the server's own clock, where it shows it, since ours may be wrong.
std::optional<double> retry_after(const HttpResponse& response) {
  const std::string value = response.header("retry-after");
  if (const auto seconds = whole_seconds(value)) return seconds;
  const std::time_t then = curl_getdate(value.c_str(), nullptr);
  const std::time_t sent = curl_getdate(response.header("date").c_str(), nullptr);
  if (then < 0) return std::nullopt;
  return std::max(0.0, std::difftime(then, sent < 0 ? std::time(nullptr) : sent));
}

// `"api";r=0;t=55, "day";r=900;t=8000` gives each quota's remainder and the seconds until it is renewed. An
// earlier draft of the standard has `limit=100, remaining=0, reset=55`.
std::optional<double> rate_limit_wait(std::string value) {
  std::ranges::replace(value, ',', ';');
  std::erase(value, ' ');
  std::optional<double> spent, soonest;
  bool is_spent = false;
  for (const auto piece : std::views::split(value, ';')) {
    const std::string_view item(piece.begin(), piece.end());
    const std::string_view key = item.substr(0, item.find('='));
    const auto number = whole_seconds(item.substr(std::min(key.size() + 1, item.size())));
    if (!number) continue;
    if (key == "r" || key == "remaining") is_spent = *number == 0;
    if (key != "t" && key != "reset") continue;
    soonest = std::min(*number, soonest.value_or(*number));
    if (is_spent) spent = std::max(*number, spent.value_or(0));
  }
  return spent ? spent : soonest;
}

bool is_passing_fault(const HttpResponse& response) {
  if (!response.fault.empty()) return !response.unreachable;
  return response.status == 408 || response.status == 429 || response.status >= 500;
}

}  // namespace

std::optional<double> wait_in_headers(const HttpResponse& response) {
  if (const auto seconds = retry_after(response)) return seconds;
  if (response.status != 429) return std::nullopt;  // RateLimit comes with every answer.
  const auto seconds = rate_limit_wait(response.header("ratelimit"));
  return seconds ? seconds : whole_seconds(response.header("ratelimit-reset"));
}

std::string when_to_try_again(const HttpResponse& response) {
  if (!is_passing_fault(response)) return "";
  const double seconds = response.wait.value_or(0);
  if (seconds < 2) return "; try again later";
  if (seconds < 120) return fmt::format("; try again in {:.0f} seconds", std::ceil(seconds));
  return fmt::format("; try again in {:.0f} minutes", std::ceil(seconds / 60));
}

bool Retries::wait_after(const HttpResponse& response) {
  if (!is_passing_fault(response) || ++failures_ >= most_request_tries) return false;
  if (response.wait.value_or(0) > longest_stated_wait) return false;
  using std::chrono::milliseconds;
  milliseconds left =
      response.wait ? milliseconds(std::lround(*response.wait * 1000)) : first_wait_ * (1 << (failures_ - 1));
  // In steps, so that the bar shows the time left and an interrupt is heard.
  const milliseconds step(100);
  ProgressBar bar("waiting for the server", left / step);
  for (; left > milliseconds(0); left -= step) {
    std::this_thread::sleep_for(std::min(left, step));
    if (left >= step) bar.advance();
  }
  return true;
}

}  // namespace argmine
