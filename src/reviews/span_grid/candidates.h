#pragma once

#include <array>
#include <span>
#include <vector>

#include "reviews/outline/range.h"
#include "reviews/outline/table.h"

namespace argmine::reviews {

// The likely spans of a document, and what the network makes of them.
struct Candidates {
  std::array<std::vector<Range>, 2> ranges;  // each side counts its own sentences
  std::array<std::vector<float>, 2> probabilities;
  Table links;                        // that a point (row) and a reply (column) belong together, given both
  std::vector<float> answered;        // for each point: the answered head's logit
  std::vector<std::size_t> required;  // the points that `require` named

  // The spans whose marginal, laid out as the semi-Markov CRF's, is `least` or more.
  static Candidates select(std::span<const float> marginals, std::size_t review, std::size_t rebuttal,
                           double least);
  // Makes sure that these points, which are in order, are candidates, and marks them.
  void require(std::span<const Range> points, std::span<const float> marginals, std::size_t longest);
};

}  // namespace argmine::reviews
