#include "report/confidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace argmine::report {
namespace {

long percent_of(double probability) { return std::clamp(5 * std::lround(20 * probability), 5L, 95L); }

}  // namespace

std::string_view likelihood(double probability) {
  const long percent = percent_of(probability);
  return percent >= 90   ? "very likely"
         : percent >= 70 ? "likely"
         : percent > 35  ? "uncertain"
         : percent > 10  ? "unlikely"
                         : "very unlikely";
}

std::string rough_percent(double probability) { return fmt::format("{}%", percent_of(probability)); }

}  // namespace argmine::report
