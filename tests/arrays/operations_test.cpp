// One suite for both back ends.
#include "arrays/backend.h"
#include "learning/layers.h"
#include "near.h"
#include "reference.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/shipped.h"

namespace argmine::arrays {
namespace {

using reference::noise;

class Operations : public testing::TestWithParam<std::string> {
 protected:
  static Array on(const Array& plain) {
    if (GetParam() == "plain") return plain;
    load_torch_part("this test");
    Array adopted = learning::torch_backend()->adopt(plain);
    EXPECT_NE(adopted.backend(), nullptr);
    return adopted;
  }
  static Array given(Index rows, const std::vector<float>& values) {
    return Array::of(values, rows, std::ssize(values) / rows);
  }

  const Array six = given(3, {1, -2, 3, 4, -5, 6});
};

TEST_P(Operations, Multiply) {
  for (const auto& [rows, depth, columns] :
       {std::array<Index, 3>{1, 1, 1}, {5, 7, 24}, {70, 33, 101}, {0, 4, 3}, {3, 4, 0}}) {
    const Array input = noise(rows, depth), weight = noise(columns, depth, 2), bias = noise(1, columns);
    EXPECT_TRUE(near(linear(input, as_weight(on(weight)), on(bias)), reference::linear(input, weight, bias)));
    EXPECT_TRUE(near(product(on(input), transpose(on(weight))), reference::linear(input, weight, {})));
  }
}

TEST_P(Operations, CombineWithFewerRowsOrOneColumn) {
  const std::vector<Array> shapes = {noise(6, 11), noise(6, 1),  noise(3, 11),
                                     noise(3, 1),  noise(1, 11), noise(1, 1)};
  for (const Arithmetic how :
       {Arithmetic::add, Arithmetic::subtract, Arithmetic::multiply, Arithmetic::divide}) {
    for (const Array& left : shapes) {
      for (const Array& right : shapes)
        EXPECT_TRUE(near(combine(how, left, on(right)), reference::combine(how, left, right)));
    }
  }
}

TEST_P(Operations, ApplyFunctions) {
  using enum Function;
  for (const Function function : {affine, clamp, relu, gelu, sigmoid, exp, log1p, sqrt}) {
    const Array input = function == log1p || function == sqrt ? 9 * (noise(5, 15) + 1) : 12 * noise(5, 15);
    EXPECT_TRUE(near(apply(function, on(input), -0.5, 2), reference::apply(function, input, -0.5, 2)));
  }
}

TEST_P(Operations, NormaliseRows) {
  EXPECT_TRUE(near(softmax(on(given(2, {0, std::log(3.0F), -INFINITY, 500, 500, -500}))),
                   given(2, {0.25, 0.75, 0, 0.5, 0.5, 0})));
  EXPECT_TRUE(near(normalise(on(given(2, {10, 30, 5, 5}))), given(2, {-1, 1, 0, 0})));
  EXPECT_TRUE(near(unit_rows(on(given(2, {3, -4, 0, 0}))), given(2, {0.6, -0.8, 0, 0})));
}

TEST_P(Operations, Rearrange) {
  EXPECT_TRUE(near(transpose(on(six)), given(2, {1, 3, -5, -2, 4, 6})));
  EXPECT_TRUE(near(reshape(transpose(on(six)), 1, 6), given(1, {1, 3, -5, -2, 4, 6})));
  EXPECT_TRUE(near(pad_rows(row_slice(on(six), 1, 2), 1, 0), given(2, {0, 0, 3, 4})));
  EXPECT_TRUE(
      near(join_columns({column_slice(on(six), 1, 2), six}), given(3, {-2, 1, -2, 4, 3, 4, 6, -5, 6})));
  EXPECT_TRUE(near(pick_rows(on(six), {2, 0, 2}), given(3, {-5, 6, 1, -2, -5, 6})));
}

TEST_P(Operations, Pool) {
  for (const Pooling pooling : {Pooling::sum, Pooling::mean, Pooling::max}) {
    for (const auto& [rows, columns, count] : {std::array<Index, 3>{38, 13, 2}, {38, 1, 2}, {3, 1500, 1}})
      EXPECT_TRUE(near(pool_rows(on(noise(rows, columns)), pooling, count),
                       reference::pool_rows(noise(rows, columns), pooling, count)));
  }
  EXPECT_TRUE(near(pool_columns(on(six), Pooling::max), given(3, {1, 4, 6})));
  EXPECT_TRUE(near(sum_by(on(six), {2, 0, 2}, 3), given(3, {3, 4, 0, 0, -4, 4})));
  EXPECT_TRUE(near(max_by(on(six), {0, 1, 1}, 2), given(2, {1, 0, 3, 6})));
  EXPECT_TRUE(near(running_sums(on(six)), given(3, {1, -2, 4, 2, -1, 8})));
  const std::vector<Span> ranges = {{0, 2}, {2, 3}};
  EXPECT_TRUE(near(range_means(reshape(on(six), 6, 1), ranges, 2), given(4, {-0.5, 3, -0.5, 6})));
  EXPECT_TRUE(near(sum_bags(on(six), {{0, 2, 1}, {2, 1, -1}, {0, 2, 2}}), given(3, {-3, 2, 0, 0, -3, -4})));
}

TEST_P(Operations, RunAnLstmOverEachSequenceAlone) {
  for (const Index hidden : {3, 20}) {
    const Array gates = 3 * noise(7, 8 * hidden), recurrent = 0.3F * noise(2 * hidden, 4 * hidden);
    EXPECT_TRUE(near(lstm(gates, on(recurrent), {2, 0, 5}),
                     join_rows({reference::lstm(row_slice(gates, 0, 2), recurrent),
                                reference::lstm(row_slice(gates, 2, 7), recurrent)})));
  }
}

TEST_P(Operations, Convolve) {
  for (const auto& [height, width, dilation] : {std::array<Index, 3>{1, 1, 1}, {4, 7, 1}, {6, 2, 3}}) {
    const Array grid = noise(height * width, 5), weight = noise(5, 45), bias = noise(1, 5);
    EXPECT_TRUE(near(convolve(on(grid), height, weight, bias, dilation),
                     reference::convolve(grid, height, weight, bias, dilation)));
  }
}

TEST_P(Operations, LeaveAnArrayAloneThatSomeoneHolds) {
  std::vector<float> viewed = {-1, 2};
  const Array whole = on(given(2, {-1, 2, -3, 4}));
  relu(row_slice(whole, 0, 1));
  relu(Array::view(viewed, 1, 2));
  EXPECT_TRUE(near(reshape(whole, 1, 4) + given(1, {1}), given(1, {0, 3, -2, 5})));
  EXPECT_TRUE(near(whole, given(2, {-1, 2, -3, 4})));
  EXPECT_THAT(viewed, testing::ElementsAre(-1, 2));
}

TEST_P(Operations, RefuseShapesThatDoNotFit) {
  EXPECT_THROW(linear(on(six), noise(2, 3)), Error);
  EXPECT_THROW(on(six) + noise(2, 2), Error);
  EXPECT_THROW(pick_rows(on(six), {3}), Error);
  EXPECT_THROW(sum_by(on(six), {0, 1, 2}, 2), Error);
}

#ifdef ARGMINE_ONLY_PROGRAM
INSTANTIATE_TEST_SUITE_P(Backends, Operations, testing::Values("plain"));
#else
INSTANTIATE_TEST_SUITE_P(Backends, Operations, testing::Values("plain", "libtorch"));
#endif

TEST(LargeArrays, ComeOutTheSameOnAnyNumberOfThreads) {
  const Array grid = noise(300 * 900, 8), weight = noise(8, 72), bias = noise(1, 8);
  const auto work = [&](int threads) {
    const ThreadLimit limit(threads);
    const Array local = relu(convolve(grid, 300, weight, bias, 2) + noise(300, 8));
    return join_rows({pool_rows(linear(local, noise(8, 8)), Pooling::mean, 300),
                      reshape(pool_rows(reshape(local, 300, 7200), Pooling::sum), 900, 8)})
        .values();
  };
  EXPECT_EQ(work(1), work(3));
  const ThreadLimit limit(3);
  EXPECT_TRUE(near(grid - noise(300, 8), reference::combine(Arithmetic::subtract, grid, noise(300, 8))));
  EXPECT_TRUE(near(linear(grid, noise(3, 8)), reference::linear(grid, noise(3, 8), {})));
}

}  // namespace
}  // namespace argmine::arrays
