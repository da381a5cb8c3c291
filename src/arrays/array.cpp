#include "arrays/array.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>

#include "arrays/backend.h"
#include "encoder/fast/matrix.h"
#include "support/errors.h"

namespace argmine::arrays {

Array Array::unfilled(Index rows, Index columns) {
  constexpr std::size_t huge_page = 2 << 20, cache_line = 64;
  // A kernel may run on to the end of a block.
  const std::size_t bytes = sizeof(float) * (rows * columns + encoder::block_columns);
  Array array;
  if (bytes < 2 * huge_page) {
    array.handle_ = std::make_shared_for_overwrite<float[]>((bytes + cache_line) / sizeof(float));
  } else {
    // Touching a long document's grid for the first time costs less in huge pages.
    static constexpr std::align_val_t alignment{huge_page};
    array.handle_ = {::operator new(bytes, alignment), [](void* own) { ::operator delete(own, alignment); }};
    madvise(array.handle_.get(), bytes, MADV_HUGEPAGE);
  }
  // A vector that lies across two cache lines takes two loads.
  void* start = array.handle_.get();
  std::size_t room = bytes + cache_line;
  array.data_ = static_cast<float*>(std::align(cache_line, bytes, start, room));
  array.rows_ = rows;
  array.columns_ = columns;
  return array;
}

Array Array::filled(Index rows, Index columns, float value) {
  Array array = unfilled(rows, columns);
  std::fill_n(array.data_, array.size(), value);
  return array;
}

Array Array::of(std::span<const float> values, Index rows, Index columns) {
  Array array = unfilled(rows, columns);
  std::copy_n(view(values, rows, columns).data_, array.size(), array.data_);
  return array;
}

Array Array::view(std::span<const float> values, Index rows, Index columns) {
  if (std::ssize(values) != rows * columns)
    throw failure("{} numbers do not fill {} rows of {}", values.size(), rows, columns);
  Array array;
  array.data_ = const_cast<float*>(values.data());
  array.rows_ = rows;
  array.columns_ = columns;
  return array;
}

Array Array::part(Index offset, Index rows, Index columns) const {
  Array array;
  array.handle_ = handle_;
  array.data_ = data_ + offset;
  array.rows_ = rows;
  array.columns_ = columns;
  return array;
}

std::vector<float> Array::values() const {
  return backend_ != nullptr ? backend_->values(*this) : std::vector(data_, data_ + size());
}

}  // namespace argmine::arrays
