#pragma once

#include "argmine/passage.h"
#include "arrays/array.h"
#include "support/random.h"

// Each of these checks its shapes, and then goes to the back end of its operands.
namespace argmine::arrays {

// input x weight' + bias. The bias is one row, or no array.
Array linear(const Array& input, const Array& weight, const Array& bias = {});
// The same weight, laid out once for many products.
Array as_weight(Array weight);
Array transpose(const Array& array);
inline Array product(const Array& left, const Array& right) { return linear(left, transpose(right)); }

// Number by number. An operand with fewer rows gives each to as many rows in a run, and one with a single
// column gives that to all.
enum class Arithmetic { add, subtract, multiply, divide };
Array combine(Arithmetic arithmetic, Array left, const Array& right);
inline Array operator+(Array a, const Array& b) { return combine(Arithmetic::add, std::move(a), b); }
inline Array operator-(Array a, const Array& b) { return combine(Arithmetic::subtract, std::move(a), b); }
inline Array operator*(Array a, const Array& b) { return combine(Arithmetic::multiply, std::move(a), b); }
inline Array operator/(Array a, const Array& b) { return combine(Arithmetic::divide, std::move(a), b); }

// `affine` is x * first + second, and `clamp` keeps x between the two.
enum class Function { affine, clamp, relu, gelu, sigmoid, exp, log1p, sqrt };
Array apply(Function function, Array array, float first = 0, float second = 0);
inline Array operator*(float factor, Array a) { return apply(Function::affine, std::move(a), factor, 0); }
inline Array operator+(Array a, float addend) { return apply(Function::affine, std::move(a), 1, addend); }
inline Array clamp(Array a, float low, float high) { return apply(Function::clamp, std::move(a), low, high); }
inline Array relu(Array a) { return apply(Function::relu, std::move(a)); }
inline Array gelu(Array a) { return apply(Function::gelu, std::move(a)); }
inline Array sigmoid(Array a) { return apply(Function::sigmoid, std::move(a)); }
inline Array exp(Array a) { return apply(Function::exp, std::move(a)); }
inline Array log1p(Array a) { return apply(Function::log1p, std::move(a)); }
inline Array sqrt(Array a) { return apply(Function::sqrt, std::move(a)); }

// Within each row. `normalise` gives it a mean of 0 and a variance of 1.
Array log_softmax(const Array& array);
inline Array softmax(const Array& array) { return exp(log_softmax(array)); }
Array normalise(const Array& array);

Array reshape(Array array, Index rows, Index columns);
Array row_slice(const Array& array, Index first, Index end);
Array column_slice(const Array& array, Index first, Index end);
Array join_rows(const std::vector<Array>& parts);
Array join_columns(const std::vector<Array>& parts);
Array pick_rows(const Array& array, const Indexes& rows);
// With rows of zeros around it.
Array pad_rows(const Array& array, Index before, Index after);

enum class Pooling { sum, mean, max };
// Makes `count` rows, each from an equal run of the array's.
Array pool_rows(const Array& array, Pooling pooling, Index count = 1);
// Makes one column.
Array pool_columns(const Array& array, Pooling pooling);
// Makes `count` rows, each from a row of zeros and those that name it as their owner.
Array sum_by(const Array& array, const Indexes& owners, Index count);
Array max_by(const Array& array, const Indexes& owners, Index count);
// The array is `blocks` equal runs of rows. For each in turn: the mean of each range of its rows.
Array range_means(const Array& array, std::span<const Span> ranges, Index blocks = 1);
// Each row plus all before it.
Array running_sums(const Array& array);
// To length 1. A row of zeros stays as it is.
Array unit_rows(Array array);

// Weighted choices of a table's rows.
struct Bags {
  Indexes rows;
  std::vector<float> weights;
  Indexes starts;  // of each bag among those

  void open() { starts.push_back(std::ssize(rows)); }
  void add(Index row, float weight = 1) {
    rows.push_back(row);
    weights.push_back(weight);
  }
};
// A row for each bag.
Array sum_bags(const Array& table, const Bags& bags);

// The steps of a bidirectional LSTM over sequences that lie end to end. `gates` is the inputs' share of each
// direction's input, forget, candidate and output gate. `recurrent` is (2 x hidden) x (4 x hidden).
Array lstm(Array gates, const Array& recurrent, const Indexes& lengths);
// A 3x3 convolution and a ReLU over a grid that has a row for each cell, and zeros around it.
// `weight` is outputs x (9 x channels).
Array convolve(const Array& grid, Index height, const Array& weight, const Array& bias, Index dilation);

// The same numbers, through which no gradient flows.
Array detach(const Array& array);
// With no `random`, these change nothing.
void drop_out(std::span<float> values, double share, Random* random);
Array dropout(Array array, double share, Random* random);

}  // namespace argmine::arrays
