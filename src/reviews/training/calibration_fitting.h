#pragma once

#include <vector>

#include "reviews/span_grid/calibration.h"

namespace argmine::reviews {

// A logistic regression on held-out points. A weak prior keeps it near the head's own output when they are
// few.
Calibration fit_calibration(const std::vector<Evidence>& evidence, const std::vector<bool>& answered);

}  // namespace argmine::reviews
