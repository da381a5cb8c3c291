#include "reviews/span_grid/calibration.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learning/convex.h"

namespace argmine::reviews {

double Calibration::probability(const Evidence& evidence) const {
  return 1 / (1 + std::exp(-std::inner_product(weights.begin(), weights.end(), evidence.begin(), 0.0)));
}

Calibration Calibration::fit(const std::vector<Evidence>& evidence, const std::vector<bool>& answered) {
  constexpr double prior_strength = 3;
  Calibration fitted;
  const auto objective = [&](std::span<const float> at, std::span<float> gradient) {
    std::ranges::copy(at, fitted.weights.begin());
    double loss = 0;
    for (std::size_t i = 0; i < evidence.size(); ++i) {
      const double likely = std::clamp(fitted.probability(evidence[i]), 1e-12, 1 - 1e-12);
      loss -= std::log(answered[i] ? likely : 1 - likely);
      for (std::size_t k = 0; k < at.size(); ++k)
        gradient[k] += static_cast<float>((likely - (answered[i] ? 1 : 0)) * evidence[i][k]);
    }
    return loss;
  };
  const std::vector<float> prior(fitted.weights.begin(), fitted.weights.end());
  std::ranges::copy(learning::minimise(objective, prior, prior_strength, 100), fitted.weights.begin());
  return fitted;
}

}  // namespace argmine::reviews
