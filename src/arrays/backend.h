#pragma once

#include "arrays/operations.h"

namespace argmine::arrays {

// What a back end implements; operations.h says what each does. Shapes have been checked. Any operand may be
// a plain array.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual Array adopt(const Array& plain) const = 0;
  virtual std::vector<float> values(const Array& array) const = 0;
  virtual Array detach(const Array& array) const = 0;

  virtual Array linear(const Array& input, const Array& weight, const Array& bias) const = 0;
  virtual Array transpose(const Array& array) const = 0;
  virtual Array combine(Arithmetic arithmetic, Array left, const Array& right) const = 0;
  virtual Array apply(Function function, Array array, float first, float second) const = 0;
  virtual Array log_softmax(const Array& array) const = 0;
  virtual Array normalise(const Array& array) const = 0;

  virtual Array reshape(const Array& array, Index rows, Index columns) const = 0;
  // An axis is 0 for the rows, and 1 for the columns.
  virtual Array slice(const Array& array, int axis, Index first, Index end) const = 0;
  virtual Array join(const std::vector<Array>& parts, int axis) const = 0;
  virtual Array pick_rows(const Array& array, const Indexes& rows) const = 0;

  virtual Array pool_rows(const Array& array, Pooling pooling, Index count) const = 0;
  // By sum or maximum.
  virtual Array pool_by(const Array& array, Pooling pooling, const Indexes& owners, Index count) const = 0;
  virtual Array range_means(const Array& array, std::span<const Span> ranges, Index blocks) const = 0;
  virtual Array running_sums(const Array& array) const = 0;
  virtual Array sum_bags(const Array& table, const Bags& bags) const = 0;

  virtual Array lstm(Array gates, const Array& recurrent, const Indexes& lengths) const = 0;
  virtual Array convolve(const Array& grid, Index height, const Array& weight, const Array& bias,
                         Index dilation) const = 0;
};

// Highway's kernels, with no gradients. A large array is shared among the threads that ThreadLimit allows,
// and no result depends on their number.
const Backend& plain_backend();
// A plain weight as Kernels::multiply reads it.
Array panels_of(const Array& weight);

}  // namespace argmine::arrays
