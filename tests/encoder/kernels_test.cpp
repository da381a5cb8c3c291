// Every kernel that this CPU can run, against a slow reference in double precision.
#include <algorithm>
#include <cmath>

#include "encoder/fast/float_kernels.h"
#include "encoder/fast/int8_kernels.h"
#include "helpers.h"
#include "support/random.h"

namespace argmine::encoder {
namespace {

using Filler = std::function<float(int row, int column)>;

Matrix filled(int rows, int columns, const Filler& value) {
  Matrix matrix(rows, columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) matrix.rows()[row][column] = value(row, column);
  }
  return matrix;
}

Filler noise(std::uint64_t seed, double size = 1) {
  return [=](int row, int column) {
    Random random({seed, static_cast<std::uint64_t>(row), static_cast<std::uint64_t>(column)});
    return static_cast<float>(size * (random.uniform() + random.uniform() - 1));
  };
}

double dot(const float* a, const float* b, int count) {
  double sum = 0;
  for (int i = 0; i < count; ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

constexpr int tokens = 2 * tile_rows;
constexpr int channels = block_columns;

// Channel c has the bias c.
Matrix int8_product(const Int8Kernels& kernels, Rows in, Rows weight, int depth) {
  QuantisedWeights weights(channels, depth);
  for (int first = 0; first < channels; first += kernels.panel_columns)
    kernels.pack(weight.from(first), first, weights);
  for (int channel = 0; channel < channels; ++channel) weights.bias[channel] = static_cast<float>(channel);
  AlignedVector<ActivationBlock> blocks(2 * weights.blocks);
  const QuantisedRows quantised{blocks.data(), weights.blocks, 2};
  kernels.quantise(in, 0, weights.blocks, quantised);
  Matrix out(tokens, channels);
  kernels.multiply(quantised, weights, 0, channels, out.rows());
  return out;
}

// `share` is of the product of the two norms, which is what one overflow in a block would be worth.
void expect_int8_product(int depth, const Filler& activation, const Filler& weight, double share) {
  Matrix a = filled(tokens, depth, activation), w = filled(channels, depth, weight);
  for (const Int8Kernels& kernels : all_int8_kernels()) {
    Matrix out = int8_product(kernels, a.rows(), w.rows(), depth);
    for (int token = 0; token < tokens; ++token) {
      for (int channel = 0; channel < channels; ++channel) {
        const float *x = a.rows()[token], *y = w.rows()[channel];
        ASSERT_NEAR(out.rows()[token][channel], dot(x, y, depth) + channel,
                    share * std::sqrt(dot(x, x, depth) * dot(y, y, depth)) + 1e-5)
            << kernels.name << ", token " << token << ", channel " << channel;
      }
    }
  }
}

TEST(Int8Kernels, MultiplyRandomMatrices) {
  for (const int depth : {64, 70, 384})
    expect_int8_product(depth, noise(1), noise(2), 0.06 / std::sqrt(depth));
}

TEST(Int8Kernels, NeverOverflowOnTheWorstOperands) {
  // Parallel vectors meet Cauchy-Schwarz with equality. Each count of equal values rounds differently, and
  // the smallest counts put the largest values into one pair.
  for (const int first_count : {1, 13, 25, 37, 53}) {
    const auto pattern = [=](int row, int column) {
      return column < first_count + row % tokens ? 1.0F : 0.0F;
    };
    for (const float sign : {1.0F, -1.0F}) {
      expect_int8_product(
          64, pattern, [&](int row, int column) { return sign * pattern(row, column); }, 0.04);
    }
  }
  for (std::uint64_t seed = 0; seed < 10; ++seed) expect_int8_product(64, noise(seed), noise(seed), 0.02);
}

TEST(Int8Kernels, KeepZerosAndExtremeSizes) {
  expect_int8_product(128, noise(1, 0), noise(2), 0);
  expect_int8_product(128, noise(1), noise(2, 0), 0);
  expect_int8_product(128, noise(1, 1e8), noise(2, 1e-8), 0.006);
  expect_int8_product(128, noise(1, 1e-30), noise(2), 0.006);
}

TEST(Int8Kernels, AnOutlierCoarsensOnlyItsOwnBlock) {
  Matrix plain = filled(tokens, 128, noise(1)), spiked = filled(tokens, 128, noise(1));
  for (int token = 0; token < tokens; ++token) spiked.rows()[token][5] = 1000;
  Matrix w =
      filled(channels, 128, [](int row, int column) { return column < 64 ? 0 : noise(2)(row, column); });
  for (const Int8Kernels& kernels : all_int8_kernels()) {
    Matrix a = int8_product(kernels, plain.rows(), w.rows(), 128),
           b = int8_product(kernels, spiked.rows(), w.rows(), 128);
    EXPECT_TRUE(std::equal(a.rows()[0], a.rows()[tokens], b.rows()[0])) << kernels.name;
  }
}

TEST(Int8Kernels, ShortSumsEqualVnniExactly) {
  const std::vector<Int8Kernels>& all = all_int8_kernels();
  Matrix a = filled(tokens, 320, noise(3)), w = filled(channels, 320, noise(3));
  Matrix short_sums = int8_product(all[all.size() - 2], a.rows(), w.rows(), 320);
  Matrix vnni = int8_product(all.back(), a.rows(), w.rows(), 320);
  EXPECT_TRUE(std::equal(vnni.rows()[0], vnni.rows()[tokens], short_sums.rows()[0]));
}

TEST(FloatKernels, MultiplyByPackedOperands) {
  constexpr int depth = 19, columns = 45;
  Matrix left = filled(tile_rows, depth, noise(1)), transposed = filled(columns, depth, noise(2));
  Matrix right = filled(depth, columns, [](int row, int column) { return noise(2)(column, row); });
  for (const FloatKernels& kernels : all_float_kernels()) {
    for (const bool transpose : {false, true}) {
      AlignedVector<float> panels(depth * padded(columns));
      (transpose ? kernels.pack_transposed : kernels.pack)((transpose ? transposed : right).rows(), depth,
                                                           columns, panels.data());
      Matrix out(tile_rows, columns);
      kernels.multiply(left.rows(), panels.data(), depth, 0, divide_up(columns, kernels.panel_columns),
                       out.rows());
      for (int i = 0; i < tile_rows * columns; ++i) {
        const int row = i / columns, column = i % columns;
        ASSERT_NEAR(out.rows()[row][column], dot(left.rows()[row], transposed.rows()[column], depth), 1e-5)
            << kernels.name;
      }
    }
  }
}

TEST(FloatKernels, GeluIsExactToRounding) {
  constexpr int count = 64 * block_columns;
  const auto input = [](int /*row*/, int i) {
    return i < 2 ? (i == 0 ? -1e30F : 1e30F) : static_cast<float>(i - 2048) / 200;
  };
  for (const FloatKernels& kernels : all_float_kernels()) {
    Matrix values = filled(1, count, input);
    kernels.gelu(values.rows()[0], count);
    for (int i = 0; i < count; ++i) {
      const double x = input(0, i);
      ASSERT_NEAR(values.rows()[0][i], x * std::erfc(-x / std::sqrt(2)) / 2, 2e-7 * std::max(1.0, x))
          << kernels.name << " at " << x;
    }
  }
}

TEST(FloatKernels, ExponentiateIgnoresWhatLiesPastTheRow) {
  for (const FloatKernels& kernels : all_float_kernels()) {
    for (const int count : {1, 7, 16, 50}) {
      const auto input = [=](int row, int i) { return i < count ? noise(1, 80)(row, i) - 500 : NAN; };
      Matrix before = filled(1, 64, input), scores = filled(1, 64, input);
      const double largest = *std::max_element(before.rows()[0], before.rows()[0] + count);
      const float sum = kernels.exponentiate(scores.rows()[0], count, 0.5F);
      double expected_sum = 0;
      for (int i = 0; i < count; ++i) {
        const double expected = std::exp(0.5 * (input(0, i) - largest));
        ASSERT_NEAR(scores.rows()[0][i], expected, 5e-7) << kernels.name;
        expected_sum += expected;
      }
      EXPECT_NEAR(sum, expected_sum, 1e-5) << kernels.name;
    }
  }
}

TEST(FloatKernels, NormaliseARaggedRowAndLeaveItsPaddingZero) {
  constexpr int width = 37;
  for (const FloatKernels& kernels : all_float_kernels()) {
    Matrix operands = filled(4, width, [](int row, int column) { return noise(1)(row, column) + 3; });
    const Rows rows = operands.rows();
    std::vector<double> sum(width);
    double mean = 0, variance = 0;
    for (int i = 0; i < width; ++i) mean += (sum[i] = rows[0][i] + rows[1][i]) / width;
    for (const double value : sum) variance += (value - mean) * (value - mean) / width;
    kernels.add_and_normalise(rows[0], rows[1], rows[2], rows[3], width, 0.01F);
    for (int i = 0; i < padded(width); ++i) {
      const double expected =
          i < width ? (sum[i] - mean) / std::sqrt(variance + 0.01) * rows[2][i] + rows[3][i] : 0;
      ASSERT_NEAR(rows[0][i], expected, 2e-5) << kernels.name;
    }
  }
}

TEST(FloatKernels, ConvertHalvesAtAnyAddressAndStayInBounds) {
  constexpr int count = 21;
  Matrix values = filled(1, count, noise(1, 100));
  for (const FloatKernels& kernels : all_float_kernels()) {
    for (const bool brain : {false, true}) {
      std::string bytes(2 * count + 2, '#');
      std::vector<float> back(count + 1, -1);
      (brain ? kernels.to_bfloat16 : kernels.to_float16)(values.rows()[0], count, &bytes[1]);
      (brain ? kernels.from_bfloat16 : kernels.from_float16)(&bytes[1], count, back.data());
      for (int i = 0; i < count; ++i)
        EXPECT_NEAR(back[i] / values.rows()[0][i], 1, brain ? 0x1p-8 : 0x1p-10) << kernels.name;
      EXPECT_EQ(bytes.back(), '#');
      EXPECT_EQ(back.back(), -1);
    }
  }
}

}  // namespace
}  // namespace argmine::encoder
