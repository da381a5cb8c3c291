#pragma once

#include <array>

#include "reviews/outline/range.h"
#include "reviews/outline/table.h"

namespace argmine::reviews::pigeon {

// What a pair tagger may see besides the paper's [a_k, Z_j]: the inter-passage edges between its argument and
// each sentence, and how far apart the two stand. With few labels and a frozen encoder, it cannot learn to
// recover these from the sentences' states.
class EdgeCues {
 public:
  static constexpr std::size_t count = 8;

  // A row for each review sentence, and a column for each rebuttal sentence.
  explicit EdgeCues(Table edges);

  // A row for each sentence of the other side.
  Table of(std::size_t side, Range argument) const;

 private:
  Table edges_;
  std::array<std::vector<float>, 2> sums_;  // of each sentence's edges
  std::array<std::vector<float>, 2> largest_;
};

}  // namespace argmine::reviews::pigeon
