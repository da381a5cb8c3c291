#include "reviews/training/calibration_fitting.h"

#include <algorithm>
#include <cmath>

#include "learning/torch/convex.h"

namespace argmine::reviews {

Calibration fit_calibration(const std::vector<Evidence>& evidence, const std::vector<bool>& answered) {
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
