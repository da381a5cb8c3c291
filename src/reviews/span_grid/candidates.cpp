#include "reviews/span_grid/candidates.h"

#include <algorithm>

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

void Candidates::require(std::span<const Range> points, std::span<const float> marginals,
                         std::size_t longest) {
  std::vector<Range>& known = ranges[review_side];
  for (const Range point : points) {
    const auto place = std::ranges::lower_bound(known, point) - known.begin();
    if (place == std::ssize(known) || known[place] != point) {
      known.insert(known.begin() + place, point);
      probabilities[review_side].insert(
          probabilities[review_side].begin() + place,
          point.size() <= longest ? marginals[point.first * longest + point.size() - 1] : 0);
    }
    required.push_back(place);
  }
}

}  // namespace argmine::reviews
