#pragma once

#include "arrays/array.h"
#include "helpers.h"

namespace argmine::arrays {

inline testing::AssertionResult near(const Array& found, const Array& wanted) {
  if (found.rows() != wanted.rows() || found.columns() != wanted.columns())
    return testing::AssertionFailure() << "its shape is " << found.rows() << " x " << found.columns();
  const std::vector<float> ours = found.values(), theirs = wanted.values();
  for (std::size_t k = 0; k < ours.size(); ++k) {
    if (ours[k] == theirs[k] || std::abs(ours[k] - theirs[k]) <= 2e-5 * (1 + std::abs(theirs[k]))) continue;
    return testing::AssertionFailure() << "number " << k << " is " << ours[k] << ", not " << theirs[k];
  }
  return testing::AssertionSuccess();
}

}  // namespace argmine::arrays
