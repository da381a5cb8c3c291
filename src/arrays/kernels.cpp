#include "arrays/kernels.h"

#include <algorithm>
#include <cmath>

#include "encoder/fast/targets.h"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "arrays/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace argmine::arrays::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<float> f32;
constexpr Index lanes = hn::MaxLanes(f32);
using Floats = hn::Vec<decltype(f32)>;

// Four rows by three vectors fill AVX2's registers, and three vectors are the grid's 24 channels.
constexpr int tile_rows = 4;
constexpr Index panel_columns = 3 * lanes;

// Of `left` numbers, as many as a vector holds. Masked stores are slow on some processors.
HWY_INLINE Floats load(const float* from, Index left) {
  return left >= lanes ? hn::LoadU(f32, from) : hn::LoadN(f32, from, left);
}
HWY_INLINE void store(Floats values, float* to, Index left) {
  left >= lanes ? hn::StoreU(values, f32, to) : hn::StoreN(values, f32, to, left);
}

// Past the last row, it repeats that row.
template <int vectors>
void multiply_panel(const Product& p, Index first_row, Index end_row, Index column) {
  const Index left_over = p.columns - column;
  for (Index row = first_row; row < end_row; row += tile_rows) {
    Floats sums[tile_rows][vectors];
#pragma GCC unroll 3
    for (int v = 0; v < vectors; ++v) {
      const Floats bias =
          p.bias != nullptr ? load(p.bias + column + v * lanes, left_over - v * lanes) : hn::Zero(f32);
#pragma GCC unroll 4
      for (auto& own : sums) own[v] = bias;
    }
    const float* right = p.panels + column * p.piece_depth * std::ssize(p.pieces);
    for (const Index piece : p.pieces) {
      const float* left[tile_rows];
#pragma GCC unroll 4
      for (int r = 0; r < tile_rows; ++r)
        left[r] = p.left + std::min(row + r, end_row - 1) * p.left_stride + piece;
#pragma GCC unroll 2
      for (Index k = 0; k < p.piece_depth; ++k, right += panel_columns) {
        Floats weights[vectors];
#pragma GCC unroll 3
        for (int v = 0; v < vectors; ++v) weights[v] = hn::LoadU(f32, right + v * lanes);
#pragma GCC unroll 4
        for (int r = 0; r < tile_rows; ++r) {
          const Floats value = hn::Set(f32, left[r][k]);
#pragma GCC unroll 3
          for (int v = 0; v < vectors; ++v) sums[r][v] = hn::MulAdd(value, weights[v], sums[r][v]);
        }
      }
    }
#pragma GCC unroll 4
    for (int r = 0; r < tile_rows; ++r) {
      float* out = p.out + std::min(row + r, end_row - 1) * p.columns + column;
#pragma GCC unroll 3
      for (int v = 0; v < vectors; ++v)
        store(hn::Max(hn::Set(f32, p.floor), sums[r][v]), out + v * lanes, left_over - v * lanes);
    }
  }
}

void multiply(const Product& product) {
  // So many rows stay in the cache while every panel passes.
  constexpr Index rows_at_once = 64;
  for (Index row = 0; row < product.rows; row += rows_at_once) {
    for (Index column = 0; column < product.columns; column += panel_columns) {
      const Index left = product.columns - column;
      (left > 2 * lanes ? multiply_panel<3>
       : left > lanes ? multiply_panel<2>
                      : multiply_panel<1>)(product, row, std::min(row + rows_at_once, product.rows), column);
    }
  }
}

template <Arithmetic arithmetic>
void combine_by(const float* left, Index left_stride, const float* right, Index right_stride, float* out,
                Index rows, Index columns) {
  for (Index row = 0; row < rows; ++row, left += left_stride, right += right_stride, out += columns) {
    for (Index c = 0; c < columns; c += lanes) {
      const Floats a = load(left + c, columns - c), b = load(right + c, columns - c);
      store(arithmetic == Arithmetic::add        ? hn::Add(a, b)
            : arithmetic == Arithmetic::subtract ? hn::Sub(a, b)
            : arithmetic == Arithmetic::multiply ? hn::Mul(a, b)
                                                 : hn::Div(a, b),
            out + c, columns - c);
    }
  }
}

void combine(Arithmetic arithmetic, const float* left, Index left_stride, const float* right,
             Index right_stride, float* out, Index rows, Index columns) {
  using enum Arithmetic;
  constexpr std::array loops = {combine_by<add>, combine_by<subtract>, combine_by<multiply>,
                                combine_by<divide>};
  loops[static_cast<int>(arithmetic)](left, left_stride, right, right_stride, out, rows, columns);
}

HWY_INLINE Floats exponential(Floats x) { return hn::Exp(f32, hn::Min(hn::Set(f32, 88), x)); }
// It stops short of subnormal results, which would be very slow.
HWY_INLINE Floats logistic(Floats x) {
  const Floats one = hn::Set(f32, 1);
  return hn::Div(one, hn::Add(one, hn::Exp(f32, hn::Clamp(hn::Neg(x), hn::Set(f32, -40), hn::Set(f32, 40)))));
}
HWY_INLINE Floats squash(Floats x) {
  return hn::MulSub(hn::Set(f32, 2), logistic(hn::Add(x, x)), hn::Set(f32, 1));
}

template <Function function>
void apply_to(const float* in, float* out, Index count, float first, float second) {
  const Floats a = hn::Set(f32, first), b = hn::Set(f32, second);
  for (Index i = 0; i < count; i += lanes) {
    Floats x = load(in + i, count - i);
    if constexpr (function == Function::affine) x = hn::MulAdd(x, a, b);
    if constexpr (function == Function::clamp) x = hn::Clamp(x, a, b);
    if constexpr (function == Function::relu) x = hn::Max(hn::Zero(f32), x);
    if constexpr (function == Function::sigmoid) x = logistic(x);
    if constexpr (function == Function::exp) x = exponential(x);
    if constexpr (function == Function::log1p) x = hn::Log1p(f32, x);
    if constexpr (function == Function::sqrt) x = hn::Sqrt(x);
    store(x, out + i, count - i);
  }
}

void apply(Function function, const float* in, float* out, Index count, float first, float second) {
  using enum Function;
  constexpr std::array loops = {apply_to<affine>,  apply_to<clamp>, apply_to<relu>,  apply_to<gelu>,
                                apply_to<sigmoid>, apply_to<exp>,   apply_to<log1p>, apply_to<sqrt>};
  loops[static_cast<int>(function)](in, out, count, first, second);
}

template <bool maximum>
HWY_INLINE Floats gather(Floats a, Floats b) {
  return maximum ? hn::Max(a, b) : hn::Add(a, b);
}

template <bool maximum>
void pool_by(const float* in, Index stride, Index rows, Index columns, float* out) {
  if (stride == 1) {
    const Floats neutral = hn::Set(f32, maximum ? -INFINITY : 0);
    Floats all = neutral;
    for (Index r = 0; r < rows; r += lanes)
      all = gather<maximum>(
          all, rows - r >= lanes ? hn::LoadU(f32, in + r) : hn::LoadNOr(neutral, f32, in + r, rows - r));
    *out = maximum ? hn::ReduceMax(f32, all) : hn::ReduceSum(f32, all);
    return;
  }
  // A few rows at a time, so that memory is read in order and the result is seldom written.
  constexpr Index rows_at_once = 8;
  for (Index first = 0; first < rows; first += rows_at_once) {
    const Index end = std::min(rows, first + rows_at_once);
    for (Index c = 0; c < columns; c += lanes) {
      Floats all = load(in + first * stride + c, columns - c);
      for (Index r = first + 1; r < end; ++r)
        all = gather<maximum>(all, load(in + r * stride + c, columns - c));
      store(first == 0 ? all : gather<maximum>(all, load(out + c, columns - c)), out + c, columns - c);
    }
  }
}

void pool(Pooling pooling, const float* in, Index stride, Index rows, Index columns, float* out) {
  (pooling == Pooling::max ? pool_by<true> : pool_by<false>)(in, stride, rows, columns, out);
  if (pooling == Pooling::mean && rows > 1)
    apply_to<Function::affine>(out, out, columns, 1 / static_cast<float>(rows), 0);
}

// Enough sums at once to hide the latency of each.
template <int vectors>
HWY_INLINE Index add_product_part(const float* vector, const float* matrix, Index rows, Index columns,
                                  float* sum, Index column) {
  for (; column + vectors * lanes <= columns; column += vectors * lanes) {
    Floats sums[vectors];
#pragma GCC unroll 8
    for (int v = 0; v < vectors; ++v) sums[v] = hn::LoadU(f32, sum + column + v * lanes);
    for (Index r = 0; r < rows; ++r) {
      const Floats value = hn::Set(f32, vector[r]);
#pragma GCC unroll 8
      for (int v = 0; v < vectors; ++v)
        sums[v] = hn::MulAdd(value, hn::LoadU(f32, matrix + r * columns + column + v * lanes), sums[v]);
    }
#pragma GCC unroll 8
    for (int v = 0; v < vectors; ++v) hn::StoreU(sums[v], f32, sum + column + v * lanes);
  }
  return column;
}

void add_band(const float* vector, const float* matrix, Index rows, Index columns, float* sum) {
  Index column = add_product_part<8>(vector, matrix, rows, columns, sum, 0);
  column = add_product_part<4>(vector, matrix, rows, columns, sum, column);
  column = add_product_part<2>(vector, matrix, rows, columns, sum, column);
  column = add_product_part<1>(vector, matrix, rows, columns, sum, column);
  if (column == columns) return;
  Floats rest = load(sum + column, columns - column);
  for (Index r = 0; r < rows; ++r)
    rest = hn::MulAdd(hn::Set(f32, vector[r]), load(matrix + r * columns + column, columns - column), rest);
  store(rest, sum + column, columns - column);
}

// A few rows at a time, so that a matrix beyond the first cache is read nearly in order.
void add_product(const float* vector, const float* matrix, Index rows, Index columns, float* sum) {
  constexpr Index band = 16;
  for (Index r = 0; r < rows; r += band)
    add_band(vector + r, matrix + r * columns, std::min(band, rows - r), columns, sum);
}

void lstm(const LstmSteps& lstm) {
  const Index n = lstm.hidden;
  for (Index direction = 0; direction < 2; ++direction) {
    for (Index k = 0; k < lstm.steps; ++k) {
      const Index row = 2 * (direction == 0 ? k : lstm.steps - 1 - k) + direction;
      const Index previous = row + (direction == 0 ? -2 : 2);
      float* gates = lstm.gates + row * 4 * n;
      if (k > 0)
        add_product(lstm.outputs + previous * n, lstm.recurrent + direction * 4 * n * n, n, 4 * n, gates);
      for (Index u = 0; u < n; u += lanes) {
        Floats own[4];
#pragma GCC unroll 4
        for (int g = 0; g < 4; ++g) {
          const Floats sum = load(gates + g * n + u, n - u);
          store(own[g] = g == 2 ? squash(sum) : logistic(sum), gates + g * n + u, n - u);
        }
        const Floats before = k > 0 ? load(lstm.cells + previous * n + u, n - u) : hn::Zero(f32);
        const Floats cell = hn::MulAdd(own[0], own[2], hn::Mul(own[1], before));
        store(cell, lstm.cells + row * n + u, n - u);
        store(hn::Mul(own[3], squash(cell)), lstm.outputs + row * n + u, n - u);
      }
    }
  }
}

void lstm_gradient(const LstmSteps& lstm, const float* transposed, const float* of_outputs, float* of_gates) {
  const Index n = lstm.hidden;
  const Floats one = hn::Set(f32, 1);
  for (Index direction = 0; direction < 2; ++direction) {
    std::vector<float> to_output(n), to_cell(n);  // what the later steps pass back
    for (Index k = lstm.steps; k-- > 0;) {
      const Index row = 2 * (direction == 0 ? k : lstm.steps - 1 - k) + direction;
      const Index previous = row + (direction == 0 ? -2 : 2);
      const float* gates = lstm.gates + row * 4 * n;
      float* gradient = of_gates + row * 4 * n;
      for (Index u = 0; u < n; u += lanes) {
        const Index left = n - u;
        const Floats input = load(gates + u, left), forget = load(gates + n + u, left);
        const Floats candidate = load(gates + 2 * n + u, left), output = load(gates + 3 * n + u, left);
        const Floats before = k > 0 ? load(lstm.cells + previous * n + u, left) : hn::Zero(f32);
        const Floats squashed = squash(load(lstm.cells + row * n + u, left));
        const Floats of_output = load(of_outputs + row * n + u, left) + load(&to_output[u], left);
        const Floats of_cell = of_output * output * (one - squashed * squashed) + load(&to_cell[u], left);
        store(of_cell * candidate * input * (one - input), gradient + u, left);
        store(of_cell * before * forget * (one - forget), gradient + n + u, left);
        store(of_cell * input * (one - candidate * candidate), gradient + 2 * n + u, left);
        store(of_output * squashed * output * (one - output), gradient + 3 * n + u, left);
        store(of_cell * forget, &to_cell[u], left);
      }
      std::ranges::fill(to_output, 0.0F);
      add_product(gradient, transposed + direction * 4 * n * n, 4 * n, n, to_output.data());
    }
  }
}

Kernels kernels() {
  return {hwy::TargetName(HWY_TARGET),
          panel_columns,
          multiply,
          combine,
          apply,
          pool,
          add_product,
          lstm,
          lstm_gradient};
}

}  // namespace
}  // namespace argmine::arrays::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace argmine::arrays {

const std::vector<Kernels>& all_kernels() {
  static const std::vector<Kernels> all = [] {
    std::vector<Kernels> found;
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

}  // namespace argmine::arrays
#endif
