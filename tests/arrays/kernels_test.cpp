// The operations run on the fastest instruction set. These run on every one that the CPU has.
#include "arrays/kernels.h"

#include "near.h"
#include "reference.h"

namespace argmine::arrays {
namespace {

using reference::noise;

class EachSet : public testing::TestWithParam<std::size_t> {
 protected:
  const Kernels& set = all_kernels()[GetParam()];
};

TEST_P(EachSet, Multiplies) {
  for (const Index columns : {1, 9, 24, 50, 100}) {
    const Array input = noise(6, 7), weight = noise(columns, 7), bias = noise(1, columns),
                out = Array::unfilled(6, columns);
    const Index panel = set.panel_columns, whole_row = 0;
    const Array panels = reference::array_of(columns / panel + 1, 7 * panel, [&](Index r, Index c) {
      return r * panel + c % panel < columns ? weight.row(r * panel + c % panel)[c / panel] : 0;
    });
    set.multiply(
        {input.row(0), 7, {&whole_row, 1}, 7, panels.row(0), bias.row(0), 0, out.row(0), 6, columns});
    EXPECT_TRUE(near(out, relu(reference::linear(input, weight, bias))));

    const Array sum = 1 * bias;
    set.add_product(input.row(0), transpose(weight).row(0), 7, columns, sum.row(0));
    EXPECT_TRUE(near(sum, reference::linear(row_slice(input, 0, 1), weight, bias)));
  }
}

TEST_P(EachSet, WorksNumberByNumberAndStopsAtTheEnd) {
  const Array left = noise(3, 21) + 1, right = noise(1, 21), out = Array::filled(4, 21, 7);
  const Array untouched = Array::filled(1, 21, 7);
  set.combine(Arithmetic::divide, left.row(0), 21, right.row(0), 0, out.row(0), 3, 21);
  EXPECT_TRUE(near(out, join_rows({reference::combine(Arithmetic::divide, left, right), untouched})));
  for (const Function function :
       {Function::affine, Function::sigmoid, Function::exp, Function::log1p, Function::sqrt}) {
    set.apply(function, left.row(0), out.row(0), left.size(), 2, 3);
    EXPECT_TRUE(near(out, join_rows({reference::apply(function, left, 2, 3), untouched})));
  }
  for (const Pooling pooling : {Pooling::mean, Pooling::max}) {
    set.pool(pooling, left.row(0), 21, 3, 21, out.row(2));
    EXPECT_TRUE(near(row_slice(out, 2, 4), join_rows({reference::pool_rows(left, pooling, 1), untouched})));
  }
}

TEST_P(EachSet, StepsAnLstm) {
  const Array gates = noise(5, 8 * 19), recurrent = 0.3F * noise(2 * 19, 4 * 19);
  const Array expected = reference::lstm(gates, recurrent), cells = Array::unfilled(5, 38),
              out = Array::unfilled(5, 38);
  set.lstm({5, 19, recurrent.row(0), gates.row(0), cells.row(0), out.row(0)});
  EXPECT_TRUE(near(out, expected));
}

INSTANTIATE_TEST_SUITE_P(Kernels, EachSet, testing::Range<std::size_t>(0, all_kernels().size()));

}  // namespace
}  // namespace argmine::arrays
