#pragma once

#include <array>

namespace argmine::reviews {

// About one point: 1, the answered head's logit, the log of its expected number of replies, whether it is in
// a pair, the log of that link's probability, and how strongly another point claims the same reply.
using Evidence = std::array<double, 6>;

// Platt scaling: turns the evidence into a probability of being answered that holds on unseen documents.
struct Calibration {
  Evidence weights = {0, 1, 0};

  double probability(const Evidence& evidence) const;
};

}  // namespace argmine::reviews
