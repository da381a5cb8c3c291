#pragma once

#include <span>
#include <vector>

namespace argmine::learning {

// An affine map of rows to fewer columns.
struct Projection {
  std::vector<float> mean;  // one for each input column
  std::vector<float> axes;  // inputs x outputs

  std::size_t outputs() const { return mean.empty() ? 0 : axes.size() / mean.size(); }
  std::vector<float> apply(std::span<const float> rows) const;
};

}  // namespace argmine::learning
