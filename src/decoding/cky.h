#pragma once

#include <cstddef>
#include <limits>
#include <vector>

// Exact inference over the binary trees of a row of items. A tree's score is the sum of its spans' scores.
namespace argmine::decoding {

// A number for each span of two items or more. A span is named by its fences: 0 <= start < end <= items.
class SpanChart {
 public:
  static constexpr double forbidden = -std::numeric_limits<double>::infinity();

  SpanChart(std::size_t items, double value) : items_(items), cells_((items + 1) * (items + 1), value) {}

  std::size_t items() const { return items_; }
  double& at(std::size_t start, std::size_t end) { return cells_[start * (items_ + 1) + end]; }
  double at(std::size_t start, std::size_t end) const { return cells_[start * (items_ + 1) + end]; }

 private:
  std::size_t items_;
  std::vector<double> cells_;
};

// An inner node: the span from `start` to `end`, cut in two at the fence `split`.
struct Bracket {
  std::size_t start = 0;
  std::size_t split = 0;
  std::size_t end = 0;

  bool operator==(const Bracket&) const = default;
};

struct ChartMarginals {
  double log_partition = 0;
  SpanChart probabilities;
};

// Both need at least one tree that has no forbidden span.
ChartMarginals span_marginals(const SpanChart& scores);
// The best tree's nodes, each before its children.
std::vector<Bracket> best_brackets(const SpanChart& scores);

}  // namespace argmine::decoding
