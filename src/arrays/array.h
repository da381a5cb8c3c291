#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// The few operations that argmine's networks are written in. Arrays that come from libtorch stay there, with
// their gradients; all others are computed by our own kernels. So one definition both trains and predicts:
//
//   const Array hidden = relu(linear(Array::of(features, rows), weight, bias));
//   const std::vector<float> odds = sigmoid(linear(hidden, output, {})).values();
namespace argmine::arrays {

using Index = std::int64_t;
using Indexes = std::vector<Index>;

class Backend;

// A matrix of floats, row by row. Copies share the numbers, and no operation changes those of an array that
// someone else holds. One that is moved into an operation may lend it its memory.
class Array {
 public:
  // No array at all.
  Array() = default;
  // For a back end other than the plain one, which keeps its own form in `handle`.
  Array(const Backend& backend, std::shared_ptr<void> handle, Index rows, Index columns)
      : backend_(&backend), handle_(std::move(handle)), rows_(rows), columns_(columns) {}

  static Array unfilled(Index rows, Index columns);
  static Array filled(Index rows, Index columns, float value = 0);
  static Array of(std::span<const float> values, Index rows, Index columns);
  static Array column(std::span<const float> values) { return of(values, std::ssize(values), 1); }
  // With no copy, so the values must outlast it.
  static Array view(std::span<const float> values, Index rows, Index columns);

  explicit operator bool() const { return rows_ >= 0; }
  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  Index size() const { return rows_ * columns_; }
  std::vector<float> values() const;

  // Null for a plain array.
  const Backend* backend() const { return backend_; }
  // Null for a view.
  const std::shared_ptr<void>& handle() const { return handle_; }

  // The rest is for plain arrays alone.
  float* row(Index index) const { return data_ + index * columns_; }
  bool is_spare() const { return handle_.use_count() == 1; }
  // Some of the same memory, in another shape.
  Array part(Index offset, Index rows, Index columns) const;
  // Set by `as_weight`.
  std::shared_ptr<const Array> panels;

 private:
  const Backend* backend_ = nullptr;
  std::shared_ptr<void> handle_;
  float* data_ = nullptr;
  Index rows_ = -1;
  Index columns_ = 0;
};

}  // namespace argmine::arrays
