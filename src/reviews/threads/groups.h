#pragma once

#include <vector>

#include "argmine/thread.h"
#include "reviews/analysis.h"

namespace argmine::threads {

// The points that several reviewers raise, by their rarer words and, where there are any, the encoder's
// vectors.
std::vector<std::vector<PointPlace>> group_points(const std::vector<reviews::Analysis>& reviews);

}  // namespace argmine::threads
