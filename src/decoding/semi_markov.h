#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace argmine::decoding {

struct SpanMarginals {
  double log_partition = 0;
  std::vector<float> probabilities;  // laid out as the scores are
};

// A semi-Markov CRF over the ways to mark spans that do not overlap in a sequence. A marking scores the sum
// of its spans' scores; what lies outside them scores 0. `scores[start * longest + length - 1]` is one
// span's, and minus infinity forbids it. Entries that run past the sequence's end are ignored.
SpanMarginals semi_markov_marginals(std::span<const float> scores, std::size_t longest);

}  // namespace argmine::decoding
