#pragma once

#include <compare>
#include <cstddef>

namespace argmine::reviews {

// The index of a side in the arrays that hold both.
constexpr std::size_t review_side = 0;
constexpr std::size_t rebuttal_side = 1;

// Sentence indexes, both included.
struct Range {
  std::size_t first = 0;
  std::size_t last = 0;

  std::size_t size() const { return last + 1 - first; }
  bool touches(Range other) const { return first <= other.last && other.first <= last; }
  auto operator<=>(const Range&) const = default;
};

}  // namespace argmine::reviews
