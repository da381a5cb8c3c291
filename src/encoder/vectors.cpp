#include "encoder/vectors.h"

#include <array>
#include <cmath>
#include <numeric>

#include "support/avx2_clone.h"

namespace argmine::encoder {
namespace {

// The order of the sums is fixed, so that both clones round alike.
ARGMINE_AVX2_CLONE float sum_products(const float* a, const float* b, std::size_t size) {
  constexpr std::size_t lanes = 16;
  std::array<float, lanes> sums{};
  std::size_t i = 0;
  for (; i + lanes <= size; i += lanes) {
#pragma GCC unroll 16
    for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += a[i + lane] * b[i + lane];
  }
  return std::inner_product(a + i, a + size, b + i, std::reduce(sums.begin(), sums.end()));
}

}  // namespace

float dot(std::span<const float> a, std::span<const float> b) {
  return sum_products(a.data(), b.data(), a.size());
}

Vector unit(Vector vector) {
  const float length = std::sqrt(dot(vector, vector));
  for (float& value : vector) value = length > 0 ? value / length : 0;
  return vector;
}

Vector mean_of_rows(std::span<const float> values, std::size_t width, Span rows, Span columns) {
  Vector mean(columns.size());
  for (std::size_t row = rows.start; row < rows.end; ++row) {
    const float share = 1 / static_cast<float>(rows.size());
    for (std::size_t k = 0; k < mean.size(); ++k) mean[k] += share * values[row * width + columns.start + k];
  }
  return mean;
}

}  // namespace argmine::encoder
