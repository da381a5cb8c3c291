#pragma once

#include <array>
#include <vector>

namespace argmine::reviews {

// About one point: 1, the answered head's logit, the log of its expected number of replies, whether it is in
// a pair, the log of that link's probability, and how strongly another point claims the same reply.
using Evidence = std::array<double, 6>;

// Platt scaling: turns the evidence into a probability of being answered that holds on unseen documents.
struct Calibration {
  Evidence weights = {0, 1, 0};

  double probability(const Evidence& evidence) const;

  // A logistic regression on held-out points. A weak prior keeps it near the head's own output when they are
  // few.
  static Calibration fit(const std::vector<Evidence>& evidence, const std::vector<bool>& answered);
};

}  // namespace argmine::reviews
