#pragma once

#include <array>
#include <vector>

#include "argmine/pairs.h"
#include "learning/recipe.h"
#include "reviews/span_grid/calibration.h"
#include "reviews/span_grid/candidates.h"

namespace argmine::reviews {

// A recipe's [decoding] table, whose comments explain each.
struct Thresholds {
  double candidate = 0;
  double pair = 0;
  double lone = 0;
  double rough = 0;
  double rough_unbroken = 0;
  double answered = 0;
  double unanswered = 0;
  double mismatch = 1;
  double numbered_request = 1;
  double guess = 1;

  static Thresholds from(const learning::Recipe& recipe);
};

struct Decoded {
  ArgumentPairs document;
  std::vector<Evidence> evidence;  // for each point
};

// Takes the likeliest pairs while their spans do not overlap, then likely spans that have no partner, and
// gives each point its status.
Decoded decode(const Passage& review, const Passage& rebuttal, const Candidates& candidates,
               const Thresholds& thresholds, const Calibration& calibration);

}  // namespace argmine::reviews
