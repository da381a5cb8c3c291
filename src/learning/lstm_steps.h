#pragma once

#include <cstddef>

// The step-by-step part of a bidirectional LSTM, on plain arrays. Everything else is a matrix product.
namespace argmine::learning {

struct LstmArrays {
  std::ptrdiff_t steps = 0;
  std::ptrdiff_t hidden = 0;
  const float* recurrent = nullptr;  // 2 x hidden x (4 * hidden)
  float* gates = nullptr;            // steps x 2 x (4 * hidden)
  float* cells = nullptr;            // steps x 2 x hidden
  float* outputs = nullptr;          // the same
};

// `gates` comes in as the inputs' share of each gate, and leaves as the gates' values.
void lstm_forward(const LstmArrays& lstm);

// Given what lstm_forward left, fills the gradient of the inputs' share of each gate.
void lstm_backward(const LstmArrays& lstm, const float* output_gradient, float* gate_gradient);

}  // namespace argmine::learning
