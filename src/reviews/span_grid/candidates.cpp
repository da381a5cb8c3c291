#include "reviews/span_grid/candidates.h"

namespace argmine::reviews {

Candidates Candidates::select(std::span<const float> marginals, std::size_t review, std::size_t rebuttal,
                              double least) {
  Candidates candidates;
  const std::size_t longest = marginals.size() / (review + rebuttal);
  for (std::size_t k = 0; k < marginals.size(); ++k) {
    if (marginals[k] < least) continue;
    const std::size_t side = k / longest < review ? review_side : rebuttal_side;
    const std::size_t first = k / longest - (side == review_side ? 0 : review);
    candidates.ranges[side].push_back({first, first + k % longest});
    candidates.probabilities[side].push_back(marginals[k]);
  }
  return candidates;
}

}  // namespace argmine::reviews
