#pragma once

#include "arrays/operations.h"

namespace argmine::arrays {

// A product whose left rows may be in several pieces, as a convolution's are.
struct Product {
  const float* left;
  Index left_stride;
  std::span<const Index> pieces;  // where each starts in a row
  Index piece_depth;
  const float* panels;
  const float* bias;  // may be null
  float floor;        // no result is lower; 0 makes a ReLU
  float* out;
  Index rows;
  Index columns;
};

// One sequence of a bidirectional LSTM.
struct LstmSteps {
  Index steps;
  Index hidden;
  const float* recurrent;  // 2 x hidden x (4 x hidden)
  float* gates;            // steps x 2 x (4 x hidden): the inputs' share, which becomes the gates' values
  float* cells;            // steps x 2 x hidden
  float* outputs;          // the same
};

// The plain back end's loops, for one instruction set. Each treats every row alike, wherever it stands, and
// touches nothing outside its operands. An output may be an input too.
struct Kernels {
  const char* name;
  // A weight's outputs are cut into panels of this many, each stored as depth x panel_columns.
  Index panel_columns;

  void (*multiply)(const Product& product);
  // For `rows` rows of `columns`. A stride of 0 repeats one row.
  void (*combine)(Arithmetic arithmetic, const float* left, Index left_stride, const float* right,
                  Index right_stride, float* out, Index rows, Index columns);
  // All but GELU, which is the encoder's.
  void (*apply)(Function function, const float* in, float* out, Index count, float first, float second);
  // `rows` rows, `stride` apart, into one.
  void (*pool)(Pooling pooling, const float* in, Index stride, Index rows, Index columns, float* out);
  // sum += vector x matrix, where the matrix has `rows` rows of `columns`.
  void (*add_product)(const float* vector, const float* matrix, Index rows, Index columns, float* sum);
  void (*lstm)(const LstmSteps& lstm);
  // For training: from what `lstm` left and the outputs' gradient, that of the inputs' share of each gate.
  // `transposed` has each direction's recurrent weights.
  void (*lstm_gradient)(const LstmSteps& lstm, const float* transposed, const float* of_outputs,
                        float* of_gates);
};

// Every set that this CPU can run, the fastest first.
const std::vector<Kernels>& all_kernels();
inline const Kernels& kernels() { return all_kernels().front(); }

}  // namespace argmine::arrays
