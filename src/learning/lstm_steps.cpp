#include "learning/lstm_steps.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/avx2_clone.h"

namespace argmine::learning {
namespace {

using Index = std::ptrdiff_t;

float sigmoid(float x) { return 1 / (1 + std::exp(-x)); }
float squash(float x) { return 2 * sigmoid(2 * x) - 1; }

// The two clones round alike, since neither fuses a product with a sum.
ARGMINE_AVX2_CLONE void add_product(const float* __restrict vector, const float* __restrict matrix,
                                    Index rows, Index columns, float* __restrict sum) {
  for (Index r = 0; r < rows; ++r) {
#pragma omp simd
    for (Index c = 0; c < columns; ++c) sum[c] += vector[r] * matrix[r * columns + c];
  }
}

// The row of the `k`th step in a direction, in the arrays that hold both.
Index row_of(const LstmArrays& lstm, Index direction, Index k) {
  return 2 * (direction == 0 ? k : lstm.steps - 1 - k) + direction;
}

}  // namespace

void lstm_forward(const LstmArrays& lstm) {
  const Index n = lstm.hidden;
  for (Index direction = 0; direction < 2; ++direction) {
    for (Index k = 0; k < lstm.steps; ++k) {
      const Index row = row_of(lstm, direction, k);
      const Index previous = row_of(lstm, direction, k - 1);
      float* gates = lstm.gates + row * 4 * n;
      if (k > 0)
        add_product(lstm.outputs + previous * n, lstm.recurrent + direction * 4 * n * n, n, 4 * n, gates);
      for (Index u = 0; u < n; ++u) {
        const float input = gates[u] = sigmoid(gates[u]);
        const float forget = gates[n + u] = sigmoid(gates[n + u]);
        const float candidate = gates[2 * n + u] = squash(gates[2 * n + u]);
        const float output = gates[3 * n + u] = sigmoid(gates[3 * n + u]);
        const float cell = lstm.cells[row * n + u] =
            input * candidate + (k > 0 ? forget * lstm.cells[previous * n + u] : 0);
        lstm.outputs[row * n + u] = output * squash(cell);
      }
    }
  }
}

void lstm_backward(const LstmArrays& lstm, const float* output_gradient, float* gate_gradient) {
  const Index n = lstm.hidden;
  std::vector<float> transposed(4 * n * n);
  for (Index direction = 0; direction < 2; ++direction) {
    for (Index u = 0; u < n; ++u) {
      for (Index g = 0; g < 4 * n; ++g)
        transposed[g * n + u] = lstm.recurrent[(direction * n + u) * 4 * n + g];
    }
    // What the later steps pass back.
    std::vector<float> to_output(n);
    std::vector<float> to_cell(n);
    for (Index k = lstm.steps; k-- > 0;) {
      const Index row = row_of(lstm, direction, k);
      const Index previous = row_of(lstm, direction, k - 1);
      const float* gates = lstm.gates + row * 4 * n;
      float* gradient = gate_gradient + row * 4 * n;
      for (Index u = 0; u < n; ++u) {
        const float input = gates[u];
        const float forget = gates[n + u];
        const float candidate = gates[2 * n + u];
        const float output = gates[3 * n + u];
        const float squashed = squash(lstm.cells[row * n + u]);
        const float of_output = output_gradient[row * n + u] + to_output[u];
        const float of_cell = of_output * output * (1 - squashed * squashed) + to_cell[u];
        gradient[u] = of_cell * candidate * input * (1 - input);
        gradient[n + u] = k > 0 ? of_cell * lstm.cells[previous * n + u] * forget * (1 - forget) : 0;
        gradient[2 * n + u] = of_cell * input * (1 - candidate * candidate);
        gradient[3 * n + u] = of_output * squashed * output * (1 - output);
        to_cell[u] = of_cell * forget;
      }
      std::ranges::fill(to_output, 0.0F);
      add_product(gradient, transposed.data(), 4 * n, n, to_output.data());
    }
  }
}

}  // namespace argmine::learning
