#pragma once

#include <functional>
#include <span>
#include <vector>

#include "learning/projection.h"

// Fitting linear models on fixed features. Nothing here draws on global randomness, so threads may share it.
namespace argmine::learning {

// Returns the loss at `weights`, and adds its gradient to `gradient`, which starts as zeros.
using Objective = std::function<double(std::span<const float> weights, std::span<float> gradient)>;

// Minimises objective(w) + penalty / 2 * |w - start|^2 by L-BFGS, beginning at `start`.
std::vector<float> minimise(const Objective& objective, const std::vector<float>& start, double penalty,
                            int iterations);

// Standardises the columns and keeps their first principal components, so that an output row's mean squared
// length is 1. With `whitening` at 0 the components keep their relative sizes, and at 1 all get the same.
Projection principal_components(std::span<const float> rows, std::size_t inputs, std::size_t outputs,
                                double whitening);

}  // namespace argmine::learning
