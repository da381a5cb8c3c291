#pragma once

#include <cstddef>
#include <span>

namespace argmine::metrics {

// As a percentage; 0 of 0 is 0.
double percent(std::size_t part, std::size_t whole);

// Micro-averaged scores, as percentages.
struct Counts {
  std::size_t correct = 0;
  std::size_t predicted = 0;
  std::size_t gold = 0;

  double precision() const { return percent(correct, predicted); }
  double recall() const { return percent(correct, gold); }
  double f1() const { return percent(2 * correct, predicted + gold); }

  Counts& operator+=(const Counts& other);
};

double mean(std::span<const double> values);
// The sample standard deviation; 0 for fewer than two values.
double deviation(std::span<const double> values);

// To two decimals, as scores are reported.
double rounded(double score);

}  // namespace argmine::metrics
