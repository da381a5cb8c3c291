#include "metrics/t_test.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <vector>

#include "metrics/counts.h"
#include "support/errors.h"

namespace argmine::metrics {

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
  const boost::math::students_t distribution(static_cast<double>(first.size() - 1));
  return {difference, t, 2 * cdf(distribution, -std::abs(t))};
}

}  // namespace argmine::metrics
