#include "reviews/span_grid/calibration.h"

#include <cmath>
#include <numeric>

namespace argmine::reviews {

double Calibration::probability(const Evidence& evidence) const {
  return 1 / (1 + std::exp(-std::inner_product(weights.begin(), weights.end(), evidence.begin(), 0.0)));
}

}  // namespace argmine::reviews
