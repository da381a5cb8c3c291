#include "encoder/fast/float_kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "encoder/fast/targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "encoder/fast/float_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace argmine::encoder::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> f32;
constexpr int lanes = hn::MaxLanes(f32);
using Floats = hn::Vec<decltype(f32)>;

void pack(Rows in, int depth, int columns, float* panels) {
  for (int first = 0; first < columns; first += 2 * lanes) {
    for (int k = 0; k < depth; ++k, panels += 2 * lanes) {
      hn::Store(hn::LoadU(f32, in[k] + first), f32, panels);
      hn::Store(hn::LoadU(f32, in[k] + first + lanes), f32, panels + lanes);
    }
  }
}

// Four rows by four columns at a time. Past the last row it repeats that row.
void pack_transposed(Rows in, int depth, int columns, float* panels) {
  const hn::FixedTag<float, 4> four;
  constexpr int stride = 2 * lanes;
  for (int first = 0; first < round_up(columns, stride); first += 4) {
    float* to = panels + first / stride * stride * depth + first % stride;
    const float* rows[4];
    for (int i = 0; i < 4; ++i) rows[i] = in[std::min(first + i, columns - 1)];
    int k = 0;
    for (; k + 4 <= depth; k += 4) {
      const auto a = hn::LoadU(four, rows[0] + k), b = hn::LoadU(four, rows[1] + k);
      const auto c = hn::LoadU(four, rows[2] + k), d = hn::LoadU(four, rows[3] + k);
      const auto ac_low = hn::InterleaveLower(four, a, c), ac_high = hn::InterleaveUpper(four, a, c);
      const auto bd_low = hn::InterleaveLower(four, b, d), bd_high = hn::InterleaveUpper(four, b, d);
      hn::Store(hn::InterleaveLower(four, ac_low, bd_low), four, to + k * stride);
      hn::Store(hn::InterleaveUpper(four, ac_low, bd_low), four, to + (k + 1) * stride);
      hn::Store(hn::InterleaveLower(four, ac_high, bd_high), four, to + (k + 2) * stride);
      hn::Store(hn::InterleaveUpper(four, ac_high, bd_high), four, to + (k + 3) * stride);
    }
    for (; k < depth; ++k) {
      for (int i = 0; i < 4; ++i) to[k * stride + i] = rows[i][k];
    }
  }
}

void multiply(Rows left, const float* panels, int depth, int first_panel, int end_panel, Rows out) {
  for (int panel = first_panel; panel < end_panel; ++panel) {
    const float* right = panels + static_cast<std::ptrdiff_t>(panel) * depth * 2 * lanes;
    Floats sums[tile_rows][2];
#pragma GCC unroll 6
    for (auto& row : sums) row[0] = row[1] = hn::Zero(f32);
#pragma GCC unroll 2
    for (int k = 0; k < depth; ++k, right += 2 * lanes) {
      const Floats low = hn::Load(f32, right);
      const Floats high = hn::Load(f32, right + lanes);
#pragma GCC unroll 6
      for (int row = 0; row < tile_rows; ++row) {
        const Floats value = hn::Set(f32, left[row][k]);
        sums[row][0] = hn::MulAdd(value, low, sums[row][0]);
        sums[row][1] = hn::MulAdd(value, high, sums[row][1]);
      }
    }
#pragma GCC unroll 6
    for (int row = 0; row < tile_rows; ++row) {
      hn::StoreU(sums[row][0], f32, out[row] + panel * 2 * lanes);
      hn::StoreU(sums[row][1], f32, out[row] + panel * 2 * lanes + lanes);
    }
  }
}

// 2 to the power of x <= 0. It stops at 2^-60, since subnormal products would be very slow.
HWY_INLINE Floats power_of_two(Floats x) {
  x = hn::Max(x, hn::Set(f32, -60));
  const auto whole = hn::NearestInt(x);
  const Floats fraction = hn::Sub(x, hn::ConvertTo(f32, whole));
  Floats series = hn::Set(f32, 1.5403530e-4F);  // Taylor's: (ln 2)^n / n!
#pragma GCC unroll 6
  for (const float term : {1.3333558e-3F, 9.6181291e-3F, 5.5504109e-2F, 0.24022651F, 0.69314718F, 1.0F}) {
    series = hn::MulAdd(series, fraction, hn::Set(f32, term));
  }
  return hn::BitCast(
      f32, hn::Add(hn::BitCast(hn::RebindToSigned<decltype(f32)>(), series), hn::ShiftLeft<23>(whole)));
}

float exponentiate(float* scores, int count, float sharpness) {
  const int last = round_up(count, lanes) - lanes;
  const auto real = hn::FirstN(f32, count - last);
  Floats largest = hn::IfThenElse(real, hn::LoadU(f32, scores + last), hn::Set(f32, scores[0]));
  for (int i = 0; i < last; i += lanes) largest = hn::Max(largest, hn::LoadU(f32, scores + i));
  largest = hn::MaxOfLanes(f32, largest);
  const Floats factor = hn::Set(f32, sharpness * 1.44269504F);
  Floats sum = hn::Zero(f32);
  for (int i = 0; i <= last; i += lanes) {
    Floats power = power_of_two(hn::Mul(hn::Sub(hn::LoadU(f32, scores + i), largest), factor));
    if (i == last) power = hn::IfThenElseZero(real, power);
    hn::StoreU(power, f32, scores + i);
    sum = hn::Add(sum, power);
  }
  return hn::ReduceSum(f32, sum);
}

void scale(const float* values, int count, float factor, float* out) {
  int i = 0;
  for (; i + lanes <= count; i += lanes)
    hn::StoreU(hn::Mul(hn::LoadU(f32, values + i), hn::Set(f32, factor)), f32, out + i);
  for (; i < count; ++i) out[i] = factor * values[i];
}

// GELU(x) = max(x, 0) - |x| P(Z > |x|) for a standard normal Z. The binary logarithm of that tail is nearly
// a parabola: the polynomial is a minimax fit to it on [0, 6], with an error in GELU of 2e-8.
void gelu(float* values, int count) {
  for (float* block = values; block < values + count; block += block_columns) {
    // Two short loops overlap their steps better than one long chain does.
    HWY_ALIGN float logarithms[block_columns];
    for (int i = 0; i < block_columns; i += lanes) {
      const Floats size = hn::Min(hn::Abs(hn::LoadU(f32, block + i)), hn::Set(f32, 6));
      Floats sum = hn::Set(f32, -2.05007814e-6F);
#pragma GCC unroll 8
      for (const float term : {3.00639495e-5F, -1.42444493e-4F, -2.40947862e-4F, 7.19633419e-3F,
                               -5.25850467e-2F, -0.459180683F, -1.15110803F, -1.0F}) {
        sum = hn::MulAdd(sum, size, hn::Set(f32, term));
      }
      hn::Store(sum, f32, logarithms + i);
    }
    for (int i = 0; i < block_columns; i += lanes) {
      const Floats x = hn::LoadU(f32, block + i);
      const Floats tail = power_of_two(hn::Load(f32, logarithms + i));
      hn::StoreU(hn::NegMulAdd(hn::Min(hn::Abs(x), hn::Set(f32, 6)), tail, hn::ZeroIfNegative(x)), f32,
                 block + i);
    }
  }
}

void add_and_normalise(float* row, const float* addend, const float* gain, const float* bias, int width,
                       float epsilon) {
  Floats sum = hn::Zero(f32);
  for (int i = 0; i < width; i += lanes) {
    const Floats x = hn::Add(hn::LoadU(f32, row + i), hn::LoadU(f32, addend + i));
    hn::StoreU(x, f32, row + i);
    sum = hn::Add(sum, x);
  }
  const Floats mean = hn::Set(f32, hn::ReduceSum(f32, sum) / static_cast<float>(width));
  Floats squares = hn::Zero(f32);
  for (int i = 0; i < width; i += lanes) {
    Floats x = hn::Sub(hn::LoadU(f32, row + i), mean);
    if (i + lanes > width) x = hn::IfThenElseZero(hn::FirstN(f32, width - i), x);
    squares = hn::MulAdd(x, x, squares);
  }
  const Floats factor =
      hn::Set(f32, 1 / std::sqrt(hn::ReduceSum(f32, squares) / static_cast<float>(width) + epsilon));
  for (int i = 0; i < width; i += lanes) {
    const Floats x = hn::Mul(hn::Sub(hn::LoadU(f32, row + i), mean), factor);
    hn::StoreU(hn::MulAdd(x, hn::LoadU(f32, gain + i), hn::LoadU(f32, bias + i)), f32, row + i);
  }
}

template <typename Half>
void widen(const char* bytes, std::size_t count, float* out) {
  const hn::Rebind<Half, decltype(f32)> halves;
  const hn::Repartition<std::uint8_t, decltype(halves)> u8;
  const auto* from = reinterpret_cast<const std::uint8_t*>(bytes);
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    hn::StoreU(hn::PromoteTo(f32, hn::BitCast(halves, hn::LoadU(u8, from + 2 * i))), f32, out + i);
  }
  const auto rest = hn::BitCast(halves, hn::LoadN(u8, from + 2 * i, 2 * (count - i)));
  hn::StoreN(hn::PromoteTo(f32, rest), f32, out + i, count - i);
}

template <typename Half>
void narrow(const float* values, std::size_t count, char* out) {
  const hn::Rebind<Half, decltype(f32)> halves;
  const hn::Repartition<std::uint8_t, decltype(halves)> u8;
  auto* to = reinterpret_cast<std::uint8_t*>(out);
  std::size_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    hn::StoreU(hn::BitCast(u8, hn::DemoteTo(halves, hn::LoadU(f32, values + i))), u8, to + 2 * i);
  }
  const auto rest = hn::DemoteTo(halves, hn::LoadN(f32, values + i, count - i));
  hn::StoreN(hn::BitCast(u8, rest), u8, to + 2 * i, 2 * (count - i));
}

FloatKernels kernels() {
  return {hwy::TargetName(HWY_TARGET),
          2 * lanes,
          pack,
          pack_transposed,
          multiply,
          exponentiate,
          scale,
          gelu,
          add_and_normalise,
          widen<hwy::float16_t>,
          widen<hwy::bfloat16_t>,
          narrow<hwy::float16_t>,
          narrow<hwy::bfloat16_t>};
}

}  // namespace
}  // namespace argmine::encoder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argmine::encoder {

const std::vector<FloatKernels>& all_float_kernels() {
  static const std::vector<FloatKernels> all = [] {
    std::vector<FloatKernels> found;
#if HWY_TARGETS & HWY_AVX3
    if ((hwy::SupportedTargets() & HWY_AVX3) != 0) found.push_back(N_AVX3::kernels());
#endif
#if HWY_TARGETS & HWY_AVX2
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0) found.push_back(N_AVX2::kernels());
#endif
    found.push_back(HWY_STATIC_DISPATCH(kernels)());
    return found;
  }();
  return all;
}

}  // namespace argmine::encoder
#endif
