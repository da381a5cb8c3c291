#pragma once

#include <cstdint>

// The cell-by-cell part of one direction of a 2-D GRU, on plain arrays. Everything else is a matrix product.
namespace argmine::reviews::pigeon {

// Reset, update, the choice between the neighbours, and the candidate.
constexpr std::int64_t gru_gates = 4;

struct GruArrays {
  std::int64_t rows, columns, hidden;
  std::int64_t direction;  // 1 starts from the last cell
  float* gates;            // cells x 2 x (4 x hidden): the inputs' share, which becomes the gates' values
  // These two start as zeros.
  float* heard;       // cells x (4 x hidden): the neighbours' share
  float* neighbours;  // cells x (2 x hidden): their states
};

// `recurrent` is (2 x hidden) x (4 x hidden), and `states` is cells x 2 x hidden.
void gru_forward(const GruArrays& gru, const float* recurrent, float* states);
// Given what gru_forward left, fills the gradients of both shares of the gates. It adds to `of_states`.
void gru_backward(const GruArrays& gru, const float* transposed, float* of_states, float* of_gates,
                  float* of_heard);

}  // namespace argmine::reviews::pigeon
