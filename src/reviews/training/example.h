#pragma once

#include <array>
#include <cstddef>
#include <utility>
#include <vector>

#include "formats/reviews/pair_record.h"
#include "reviews/outline/range.h"
#include "reviews/span_grid/mismatch.h"

namespace argmine::reviews {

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
  Mismatch mismatch = Mismatch::none;
};

}  // namespace argmine::reviews
