#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace argmine::encoder {

// Kernels work on this many rows at once: with two vectors of columns, their sums fill AVX2's registers.
constexpr int tile_rows = 6;
// Rows are padded with zeros to a multiple of this many columns, so that no product has a ragged edge.
constexpr int block_columns = 64;
// How many tokens go through a layer's products together. Their int8 form stays in the L2 cache.
constexpr int group_rows = 96;

constexpr int divide_up(int count, int size) { return (count + size - 1) / size; }
constexpr int round_up(int count, int size) { return divide_up(count, size) * size; }
constexpr int padded(int columns) { return round_up(columns, block_columns); }

template <typename T>
struct CacheLineAllocator {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), alignment)); }
  void deallocate(T* memory, std::size_t /*count*/) { ::operator delete(memory, alignment); }
  bool operator==(const CacheLineAllocator&) const = default;
};

template <typename T>
using AlignedVector = std::vector<T, CacheLineAllocator<T>>;

// Room in a buffer that is kept from one call to the next. What it holds is left over from earlier use.
template <typename T>
T* room_for(AlignedVector<T>& buffer, std::size_t count) {
  if (buffer.size() < count) buffer.resize(count);
  return buffer.data();
}

// Rows of floats that belong to someone else.
struct Rows {
  float* data = nullptr;
  std::ptrdiff_t stride = 0;

  float* operator[](int row) const { return data + row * stride; }
  Rows from(int row, int column = 0) const { return {(*this)[row] + column, stride}; }
};

// Zeros at first, with padded columns, and with spare rows so that a tile may start at any row.
class Matrix {
 public:
  Matrix(int rows, int columns) : stride_(padded(columns)), values_((rows + tile_rows) * stride_) {}

  Rows rows() { return {values_.data(), stride_}; }

 private:
  std::ptrdiff_t stride_;
  AlignedVector<float> values_;
};

}  // namespace argmine::encoder
