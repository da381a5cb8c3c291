#pragma once

#include <span>
#include <vector>

#include "argmine/passage.h"

// Arithmetic on the plain rows that encoders return.
namespace argmine::encoder {

using Vector = std::vector<float>;

float dot(std::span<const float> a, std::span<const float> b);
// To length 1. A zero vector stays as it is.
Vector unit(Vector vector);
// The one way to pool states: the mean of a stretch of rows, and zeros for an empty one. `columns` picks a
// part of each row.
Vector mean_of_rows(std::span<const float> values, std::size_t width, Span rows, Span columns);
inline Vector mean_of_rows(std::span<const float> values, std::size_t width, Span rows) {
  return mean_of_rows(values, width, rows, {0, width});
}

inline void append(Vector& rows, const Vector& row) { rows.insert(rows.end(), row.begin(), row.end()); }

}  // namespace argmine::encoder
