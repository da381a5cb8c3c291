#include "encoder/fast/int8_kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "encoder/fast/targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "encoder/fast/int8_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace argmine::encoder::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> f32;
constexpr hn::ScalableTag<std::int32_t> i32;
constexpr hn::ScalableTag<std::int16_t> i16;
constexpr hn::ScalableTag<std::int8_t> i8;
constexpr hn::ScalableTag<std::uint8_t> u8;
using Floats = hn::Vec<decltype(f32)>;
using Ints = hn::Vec<decltype(i32)>;
using Shorts = hn::Vec<decltype(i16)>;
using Weights = hn::Vec<decltype(i8)>;
using Activations = hn::Vec<decltype(u8)>;

constexpr int lanes = hn::MaxLanes(f32);
constexpr int panel_columns = 2 * lanes;
constexpr int steps = block_columns / 4;
constexpr int step_bytes = 4 * panel_columns;
constexpr int block_bytes = (1 + steps) * step_bytes;

constexpr float largest_value = 127;
// Rounding 32 values can add 0.5 x sqrt(32) = 2.83 to their norm, which must stay within 181.
constexpr float largest_norm = 178;

// The three ways to add up a block's products. Each gives the same whole numbers.
struct ShortSums {
  static constexpr decltype(i16) tag{};
  static HWY_INLINE Shorts add(Shorts sums, Activations a, Weights w) {
    sums = hn::Add(sums, hn::SatWidenMulPairwiseAdd(i16, a, w));
#if HWY_ARCH_X86
    // Stops the compiler from regrouping the additions, which spills the sums to memory.
    asm("" : "+v"(sums.raw));
#endif
    return sums;
  }
  static HWY_INLINE Ints total(Shorts sums) { return hn::WidenMulPairwiseAdd(i32, sums, hn::Set(i16, 1)); }
};

struct EmulatedVnni {
  static constexpr decltype(i32) tag{};
  static HWY_INLINE Ints add(Ints sums, Activations a, Weights w) {
    return hn::SumOfMulQuadAccumulate(i32, a, w, sums);
  }
  static HWY_INLINE Ints total(Ints sums) { return sums; }
};

// In assembly, because Highway offers the instruction only with later extensions, which Cascade Lake and
// Alder Lake lack.
struct Vnni : EmulatedVnni {
#if HWY_TARGET == HWY_AVX3
  static HWY_INLINE Ints add(Ints sums, Activations a, Weights w) {
    asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(a.raw), "v"(w.raw));
    return sums;
  }
#elif HWY_TARGET == HWY_AVX2
  static HWY_INLINE Ints add(Ints sums, Activations a, Weights w) {
    asm("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums.raw) : "x"(a.raw), "x"(w.raw));
    return sums;
  }
#endif
};

// The smallest scale that keeps a block within the bounds, in every lane. Weights also bound their pairs.
template <bool bound_pairs>
HWY_INLINE Floats block_scale(const float* values) {
  Floats largest = hn::Zero(f32);
  Floats squares = hn::Zero(f32);
#pragma GCC unroll 16
  for (int i = 0; i < block_columns; i += lanes) {
    const Floats x = hn::LoadU(f32, values + i);
    largest = hn::Max(largest, hn::Abs(x));
    if (bound_pairs) largest = hn::Max(largest, hn::Abs(hn::Add(x, hn::Reverse2(f32, x))));
    squares = hn::MulAdd(x, x, squares);
  }
  // Sums the squares of each 16-bit lane's inputs: neighbours first, then across groups of four.
  squares = hn::Add(squares, hn::Reverse2(f32, squares));
#if HWY_MAX_BYTES >= 32
  squares = hn::Add(squares, hn::SwapAdjacentBlocks(squares));
#endif
#if HWY_MAX_BYTES >= 64
  squares = hn::Add(squares, hn::ReverseBlocks(f32, squares));
#endif
  const Floats scale = hn::Max(hn::Mul(largest, hn::Set(f32, 1 / largest_value)),
                               hn::Mul(hn::Sqrt(squares), hn::Set(f32, 1 / largest_norm)));
  // The floor keeps the inverse finite, and covers values whose squares underflow.
  return hn::Max(hn::MaxOfLanes(f32, scale), hn::Set(f32, 1e-18F));
}

// Four vectors of floats as one of bytes.
HWY_INLINE Weights round_to_bytes(const float* values, Floats factor) {
  Ints whole[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) whole[i] = hn::NearestInt(hn::Mul(hn::LoadU(f32, values + i * lanes), factor));
  return hn::OrderedDemote2To(i8, hn::OrderedDemote2To(i16, whole[0], whole[1]),
                              hn::OrderedDemote2To(i16, whole[2], whole[3]));
}

std::size_t panel_offset(const QuantisedWeights& weights, int column) {
  return static_cast<std::size_t>(column / panel_columns) * weights.blocks * block_bytes;
}

template <typename Method>
void pack(Rows channels, int first, QuantisedWeights& out) {
  std::int8_t* panel = out.values.data() + panel_offset(out, first);
  for (int channel = 0; channel < panel_columns; ++channel) {
    Floats scale = hn::Zero(f32);
    for (int block = 0; block < out.blocks; ++block) {
      scale = hn::Max(scale, block_scale<true>(channels[channel] + block * block_columns));
    }
    out.scales[first + channel] = hn::GetLane(scale);
    const Floats factor = hn::Div(hn::Set(f32, 1), scale);
    for (int block = 0; block < out.blocks; ++block) {
      HWY_ALIGN std::int8_t bytes[block_columns];
      for (int i = 0; i < block_columns; i += 4 * lanes) {
        hn::Store(round_to_bytes(channels[channel] + block * block_columns + i, factor), i8, bytes + i);
      }
      std::int8_t* to = panel + block * block_bytes + step_bytes + 4 * channel;
#pragma GCC unroll 16
      for (int step = 0; step < steps; ++step) std::memcpy(to + step * step_bytes, bytes + 4 * step, 4);
    }
  }
  for (int block = 0; block < out.blocks; ++block) {
    for (int half = 0; half < 2; ++half) {
      std::int8_t* start = panel + block * block_bytes + half * 4 * lanes;
      auto excess = hn::Zero(Method::tag);
      for (int step = 1; step <= steps; ++step) {
        excess = Method::add(excess, hn::Set(u8, 128), hn::Load(i8, start + step * step_bytes));
      }
      hn::Store(hn::BitCast(i8, hn::Neg(excess)), i8, start);
    }
  }
}

void quantise(Rows in, int first, int count, QuantisedRows out) {
  for (int tile = 0; tile < out.tiles; ++tile) {
    for (int block = 0; block < count; ++block) {
      ActivationBlock& to = out.data[tile * out.blocks + first + block];
      const Rows from = in.from(tile * tile_rows, block * block_columns);
      // Two loops, so that the rows' long chains of dependent steps overlap.
      for (int row = 0; row < tile_rows; ++row) to.scales[row] = hn::GetLane(block_scale<false>(from[row]));
      for (int row = 0; row < tile_rows; ++row) {
        const Floats factor = hn::Set(f32, 1 / to.scales[row]);
#pragma GCC unroll 4
        for (int i = 0; i < block_columns; i += 4 * lanes) {
          const Activations bytes = hn::BitCast(u8, round_to_bytes(from[row] + i, factor));
          hn::StoreU(hn::Xor(bytes, hn::Set(u8, 128)), u8, to.values[row] + i);
        }
      }
    }
  }
}

// Adds one block's products for a tile of tokens and a panel of channels to `totals`.
template <typename Method>
HWY_INLINE void multiply_block(const ActivationBlock& in, const std::int8_t* weights, float* totals) {
  hn::Vec<decltype(Method::tag)> sums[tile_rows][2];
#pragma GCC unroll 6
  for (auto& row : sums) {
    row[0] = hn::BitCast(Method::tag, hn::Load(i8, weights));
    row[1] = hn::BitCast(Method::tag, hn::Load(i8, weights + 4 * lanes));
  }
#pragma GCC unroll 16
  for (int step = 0; step < steps; ++step) {
    const Weights low = hn::Load(i8, weights + (1 + step) * step_bytes);
    const Weights high = hn::Load(i8, weights + (1 + step) * step_bytes + 4 * lanes);
#pragma GCC unroll 6
    for (int row = 0; row < tile_rows; ++row) {
      std::int32_t four = 0;
      std::memcpy(&four, &in.values[row][4 * step], 4);
      const Activations values = hn::BitCast(u8, hn::Set(i32, four));
      sums[row][0] = Method::add(sums[row][0], values, low);
      sums[row][1] = Method::add(sums[row][1], values, high);
    }
  }
#pragma GCC unroll 6
  for (int row = 0; row < tile_rows; ++row) {
    const Floats scale = hn::Set(f32, in.scales[row]);
#pragma GCC unroll 2
    for (int half = 0; half < 2; ++half) {
      float* total = totals + (2 * row + half) * lanes;
      hn::Store(hn::MulAdd(hn::ConvertTo(f32, Method::total(sums[row][half])), scale, hn::Load(f32, total)),
                f32, total);
    }
  }
}

template <typename Method>
void multiply(QuantisedRows in, const QuantisedWeights& weights, int first, int count, Rows out) {
  constexpr int cache_line = 64;
  // The next panel is fetched a little with each block, so that it has arrived when this one is done.
  const int lines_ahead = std::min(divide_up(block_bytes / cache_line + 1, in.tiles), 4);
  for (int column = 0; column < count; column += panel_columns) {
    const std::int8_t* panel = weights.values.data() + panel_offset(weights, first + column);
    const std::int8_t* ahead = panel + weights.blocks * block_bytes;
    for (int tile = 0; tile < in.tiles; ++tile) {
      HWY_ALIGN float totals[tile_rows * panel_columns];
#pragma GCC unroll 12
      for (int i = 0; i < 2 * tile_rows; ++i) hn::Store(hn::Zero(f32), f32, totals + i * lanes);
      for (int block = 0; block < in.blocks; ++block) {
        for (int line = 0; line < lines_ahead; ++line, ahead += cache_line) __builtin_prefetch(ahead, 0, 2);
        multiply_block<Method>(in.data[tile * in.blocks + block], panel + block * block_bytes, totals);
      }
#pragma GCC unroll 2
      for (int half = 0; half < panel_columns; half += lanes) {
        const Floats scales = hn::Load(f32, &weights.scales[first + column + half]);
        const Floats bias = hn::Load(f32, &weights.bias[first + column + half]);
#pragma GCC unroll 6
        for (int row = 0; row < tile_rows; ++row) {
          const Floats total = hn::Load(f32, totals + row * panel_columns + half);
          hn::StoreU(hn::MulAdd(total, scales, bias), f32, out[tile * tile_rows + row] + column + half);
        }
      }
    }
  }
}

template <typename Method>
Int8Kernels kernels(const char* name) {
  return {name, panel_columns, pack<Method>, quantise, multiply<Method>};
}

}  // namespace
}  // namespace argmine::encoder::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argmine::encoder {

QuantisedWeights::QuantisedWeights(int outputs, int inputs)
    : QuantisedWeights(outputs, inputs,
                       zeroed_bytes(padded(outputs) * (2 * sizeof(float) + padded(inputs) / block_columns *
                                                                               (block_columns + 4)))) {}

QuantisedWeights::QuantisedWeights(int outputs, int inputs, PreparedBytes bytes)
    : blocks(padded(inputs) / block_columns),
      bytes(std::move(bytes)),
      scales(reinterpret_cast<float*>(const_cast<char*>(this->bytes.bytes.data())), padded(outputs)),
      bias(scales.data() + scales.size(), scales.size()),
      values(reinterpret_cast<std::int8_t*>(bias.data() + bias.size()),
             this->bytes.bytes.size() - 2 * scales.size_bytes()) {}

const std::vector<Int8Kernels>& all_int8_kernels() {
  static const std::vector<Int8Kernels> all = [] {
    std::vector<Int8Kernels> found;
#if HWY_TARGETS & HWY_AVX3
    if ((hwy::SupportedTargets() & HWY_AVX3) != 0) {
      if (__builtin_cpu_supports("avx512vnni"))
        found.push_back(N_AVX3::kernels<N_AVX3::Vnni>("AVX-512 VNNI"));
      found.push_back(N_AVX3::kernels<N_AVX3::ShortSums>("AVX-512"));
    }
#endif
#if HWY_TARGETS & HWY_AVX2
    if ((hwy::SupportedTargets() & HWY_AVX2) != 0) {
      if (__builtin_cpu_supports("avxvnni")) found.push_back(N_AVX2::kernels<N_AVX2::Vnni>("AVX-VNNI"));
      found.push_back(N_AVX2::kernels<N_AVX2::ShortSums>("AVX2"));
    }
#endif
    found.push_back(HWY_NAMESPACE::kernels<HWY_NAMESPACE::ShortSums>("baseline"));
    found.push_back(HWY_NAMESPACE::kernels<HWY_NAMESPACE::EmulatedVnni>("emulated VNNI"));
    return found;
  }();
  return all;
}

}  // namespace argmine::encoder
#endif
