#pragma once

#include <span>
#include <vector>

#include "argmine/passage.h"

// Arithmetic on the plain rows that encoders return.
namespace argmine::pairs {

using Vector = std::vector<float>;

float dot(std::span<const float> a, std::span<const float> b);
// To length 1. A zero vector stays as it is.
Vector unit(Vector vector);
// The mean of a stretch of rows; zeros for an empty one.
Vector mean_of_rows(std::span<const float> values, std::size_t width, Span rows);

}  // namespace argmine::pairs
