#include "pairs/span_grid/calibration.h"

#include <cmath>
#include <numeric>

namespace argmine::pairs {

double Calibration::probability(const Evidence& evidence) const {
  return 1 / (1 + std::exp(-std::inner_product(weights.begin(), weights.end(), evidence.begin(), 0.0)));
}

Calibration Calibration::fit(const std::vector<Evidence>& evidence, const std::vector<bool>& answered) {
  constexpr double prior_strength = 3;
  const Calibration prior;
  Calibration fitted;
  // Coordinate descent with the loss's largest possible curvature, so no step can overshoot.
  for (int sweep = 0; sweep < 500; ++sweep) {
    for (std::size_t k = 0; k < fitted.weights.size(); ++k) {
      double slope = prior_strength * (fitted.weights[k] - prior.weights[k]);
      double curvature = prior_strength;
      for (std::size_t i = 0; i < evidence.size(); ++i) {
        slope += (fitted.probability(evidence[i]) - (answered[i] ? 1 : 0)) * evidence[i][k];
        curvature += evidence[i][k] * evidence[i][k] / 4;
      }
      fitted.weights[k] -= slope / curvature;
    }
  }
  return fitted;
}

}  // namespace argmine::pairs
