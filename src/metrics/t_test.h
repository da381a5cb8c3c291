#pragma once

#include <span>

namespace argmine::metrics {

struct TTest {
  double difference = 0;  // the mean of second - first
  double t = 0;           // infinite where all the pairs differ by the same amount, other than 0
  double p = 1;           // two-sided
};

// Student's paired test. Lists of different lengths, or of fewer than two values, are bad input.
TTest paired_t_test(std::span<const double> first, std::span<const double> second);

}  // namespace argmine::metrics
