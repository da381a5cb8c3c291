#include "decoding/semi_markov.h"

#include <algorithm>
#include <cmath>

namespace argmine::decoding {
namespace {

// log(exp(finite) + exp(other))
double log_add(double finite, double other) {
  const double gap = std::abs(finite - other);
  return std::max(finite, other) + (gap > 30 ? 0 : std::log1p(std::exp(-gap)));
}

}  // namespace

SpanMarginals semi_markov_marginals(std::span<const float> scores, std::size_t longest) {
  const std::size_t count = scores.size() / longest;
  const auto score = [&](std::size_t start, std::size_t length) {
    return scores[start * longest + length - 1];
  };

  // The log of the summed weight of all markings before, and after, each boundary.
  std::vector<double> before(count + 1);
  std::vector<double> after(count + 1);
  for (std::size_t end = 1; end <= count; ++end) {
    before[end] = before[end - 1];
    for (std::size_t length = 1; length <= std::min(longest, end); ++length) {
      before[end] = log_add(before[end], before[end - length] + score(end - length, length));
    }
  }
  SpanMarginals result{before[count], std::vector<float>(scores.size())};
  for (std::size_t start = count; start-- > 0;) {
    after[start] = after[start + 1];
    for (std::size_t length = 1; length <= std::min(longest, count - start); ++length) {
      const double rest = score(start, length) + after[start + length];
      after[start] = log_add(after[start], rest);
      const double log_probability = before[start] + rest - result.log_partition;
      // Leaving the negligible ones at zero keeps slow subnormal numbers out of the gradients.
      if (log_probability > -25)
        result.probabilities[start * longest + length - 1] = static_cast<float>(std::exp(log_probability));
    }
  }
  return result;
}

}  // namespace argmine::decoding
