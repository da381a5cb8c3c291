#include "decoding/cky.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace argmine::decoding {
namespace {

constexpr double forbidden = SpanChart::forbidden;
// exp() of less than this adds nothing to a double, and most splits of a trained model are that unlikely.
constexpr double negligible = -37;

double split_score(const SpanChart& inside, std::size_t start, std::size_t split, std::size_t end) {
  return inside.at(start, split) + inside.at(split, end);
}

std::size_t best_split(const SpanChart& inside, std::size_t start, std::size_t end) {
  std::size_t best = start + 1;
  double best_score = forbidden;
  for (std::size_t split = start + 1; split < end; ++split) {
    if (const double score = split_score(inside, start, split, end); score > best_score) {
      best = split;
      best_score = score;
    }
  }
  return best;
}

enum class Merging { best, sum };

SpanChart fill_inside(const SpanChart& scores, Merging combine) {
  const std::size_t n = scores.items();
  SpanChart inside(n, forbidden);
  for (std::size_t i = 0; i < n; ++i) inside.at(i, i + 1) = 0;
  for (std::size_t width = 2; width <= n; ++width) {
    for (std::size_t start = 0, end = width; end <= n; ++start, ++end) {
      if (scores.at(start, end) == forbidden) continue;
      const double best = split_score(inside, start, best_split(inside, start, end), end);
      inside.at(start, end) = scores.at(start, end) + best;
      if (combine == Merging::best || best == forbidden) continue;
      double sum = 0;
      for (std::size_t split = start + 1; split < end; ++split) {
        const double gap = split_score(inside, start, split, end) - best;
        if (gap > negligible) sum += std::exp(gap);
      }
      inside.at(start, end) += std::log(sum);
    }
  }
  return inside;
}

}  // namespace

ChartMarginals span_marginals(const SpanChart& scores) {
  const std::size_t n = scores.items();
  const SpanChart inside = fill_inside(scores, Merging::sum);
  SpanChart probabilities(n, 0);
  probabilities.at(0, n) = 1;
  // Each span hands its probability down to the two halves of each of its splits.
  for (std::size_t width = n; width > 1; --width) {
    for (std::size_t start = 0, end = width; end <= n; ++start, ++end) {
      const double probability = probabilities.at(start, end);
      if (probability == 0) continue;
      const double total = inside.at(start, end) - scores.at(start, end);
      for (std::size_t split = start + 1; split < end; ++split) {
        const double gap = split_score(inside, start, split, end) - total;
        if (gap <= negligible) continue;
        const double share = probability * std::exp(gap);
        probabilities.at(start, split) += share;
        probabilities.at(split, end) += share;
      }
    }
  }
  return {inside.at(0, n), std::move(probabilities)};
}

std::vector<Bracket> best_brackets(const SpanChart& scores) {
  const SpanChart inside = fill_inside(scores, Merging::best);
  std::vector<Bracket> brackets;
  std::vector<std::pair<std::size_t, std::size_t>> open = {{0, scores.items()}};
  while (!open.empty()) {
    const auto [start, end] = open.back();
    open.pop_back();
    if (end - start < 2) continue;
    const std::size_t split = best_split(inside, start, end);
    brackets.push_back({start, split, end});
    open.emplace_back(split, end);
    open.emplace_back(start, split);
  }
  return brackets;
}

}  // namespace argmine::decoding
