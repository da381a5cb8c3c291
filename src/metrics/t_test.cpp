#include "metrics/t_test.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "metrics/counts.h"
#include "support/errors.h"

namespace argmine::metrics {
namespace {

// P(|T| < t). For whole degrees of freedom it is a finite sum in the angle atan(t / sqrt(degrees)).
double central_mass(double t, std::size_t degrees) {
  const double angle = std::atan(t / std::sqrt(static_cast<double>(degrees)));
  const double cosine = std::cos(angle);
  const bool odd = degrees % 2 == 1;
  double term = odd ? cosine : 1;
  double sum = 0;
  for (std::size_t power = odd ? 1 : 0; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= cosine * cosine * static_cast<double>(power + 1) / static_cast<double>(power + 2);
  }
  return odd ? (angle + std::sin(angle) * sum) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

}  // namespace

TTest paired_t_test(std::span<const double> first, std::span<const double> second) {
  if (first.size() != second.size() || first.size() < 2) {
    throw bad_input("a paired test needs two folds or more, and as many on each side, not {} and {}",
                    first.size(), second.size());
  }
  std::vector<double> differences(first.size());
  for (std::size_t i = 0; i < first.size(); ++i) differences[i] = second[i] - first[i];
  const double difference = mean(differences);
  if (difference == 0) return {};
  const double t = difference * std::sqrt(static_cast<double>(first.size())) / deviation(differences);
  return {difference, t, std::max(0.0, 1 - central_mass(std::abs(t), first.size() - 1))};
}

}  // namespace argmine::metrics
