#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "formats/pair_record.h"

namespace argmine::pairs {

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

// A labelled argument. Where the labels are coarser than our sentences, its true bounds are only known to
// lie a little further in: it starts by `latest_first` and ends no sooner than `earliest_last`.
struct GoldSpan {
  Range range;
  std::size_t latest_first = 0;
  std::size_t earliest_last = 0;
};

// A document to learn from.
struct Example {
  std::array<Passage, 2> passages;
  std::array<std::vector<GoldSpan>, 2> spans;
  std::vector<std::pair<std::size_t, std::size_t>> links;  // indexes into the two sides' spans
  formats::Labelling labelling = formats::Labelling::standard;
  std::array<std::vector<int>, 2> kinds;  // for each sentence; -1 where unknown
};

}  // namespace argmine::pairs
