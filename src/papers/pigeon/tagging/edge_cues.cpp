#include "papers/pigeon/tagging/edge_cues.h"

#include <algorithm>
#include <cmath>

#include "papers/pigeon/tagging/document.h"

namespace argmine::reviews::pigeon {
namespace {

// The cues are few among a tagger's inputs, and at this scale they count from the first steps.
constexpr float scale = 4;
// Keeps a sentence's one weak edge from looking like a strong one.
constexpr float smoothing = 0.1F;

}  // namespace

EdgeCues::EdgeCues(Table edges)
    : edges_(std::move(edges)),
      sums_{std::vector<float>(edges_.rows), std::vector<float>(edges_.columns)},
      largest_(sums_) {
  for (std::size_t i = 0; i < edges_.rows; ++i) {
    for (std::size_t j = 0; j < edges_.columns; ++j) {
      for (const auto& [side, sentence] : {std::pair{review_side, i}, {rebuttal_side, j}}) {
        sums_[side][sentence] += edges_(i, j);
        largest_[side][sentence] = std::max(largest_[side][sentence], edges_(i, j));
      }
    }
  }
}

Table EdgeCues::of(std::size_t side, Range argument) const {
  const std::size_t own = sums_[side].size(), others = sums_[other(side)].size();
  const auto edge = [&](std::size_t i, std::size_t j) {
    return side == review_side ? edges_(i, j) : edges_(j, i);
  };
  std::vector<float> sum(others), largest(others), share(others);
  float best_sum = 0;
  for (std::size_t j = 0; j < others; ++j) {
    for (std::size_t i = argument.first; i <= argument.last; ++i) {
      sum[j] += edge(i, j);
      largest[j] = std::max(largest[j], edge(i, j));
      share[j] += edge(i, j) / (sums_[side][i] + smoothing);
    }
    best_sum = std::max(best_sum, sum[j]);
  }
  const auto place = [](std::size_t index, std::size_t of) {
    return (static_cast<float>(index) + 0.5F) / static_cast<float>(of);
  };
  const auto size = static_cast<float>(argument.size());
  Table table{others, count};
  for (std::size_t j = 0; j < others; ++j) {
    const float column = sums_[other(side)][j];
    const float gap = place(j, others) - (place(argument.first, own) + place(argument.last, own)) / 2;
    const std::array<float, count> cues = {largest[j],
                                           sum[j] / (best_sum + smoothing),
                                           sum[j] / (column + smoothing),
                                           largest[j] / (largest_[other(side)][j] + smoothing),
                                           share[j] / size,
                                           sum[j] / size - column / static_cast<float>(own),
                                           gap,
                                           std::abs(gap)};
    for (std::size_t k = 0; k < count; ++k) table(j, k) = scale * cues[k];
  }
  return table;
}

}  // namespace argmine::reviews::pigeon
