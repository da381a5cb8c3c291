#include "papers/pigeon/baselines/gru_steps.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "arrays/kernels.h"

namespace argmine::reviews::pigeon {
namespace {

using arrays::Index;

// The cell of a direction's `step`, and the two that it hears; -1 outside the table.
std::array<Index, 3> cells_at(const GruArrays& gru, Index step) {
  const auto cell = [&](Index own) { return gru.direction == 0 ? own : gru.rows * gru.columns - 1 - own; };
  return {cell(step), step >= gru.columns ? cell(step - gru.columns) : -1,
          step % gru.columns > 0 ? cell(step - 1) : -1};
}

}  // namespace

void gru_forward(const GruArrays& gru, const float* recurrent, float* states) {
  const Index n = gru.hidden;
  const arrays::Kernels& kernels = arrays::kernels();
  const auto state_of = [&](Index cell) { return states + (2 * cell + gru.direction) * n; };
  for (Index step = 0; step < gru.rows * gru.columns; ++step) {
    const auto [cell, above, left] = cells_at(gru, step);
    float* gates = gru.gates + (2 * cell + gru.direction) * gru_gates * n;
    float* heard = gru.heard + cell * gru_gates * n;
    float* near = gru.neighbours + cell * 2 * n;
    if (above >= 0) std::copy_n(state_of(above), n, near);
    if (left >= 0) std::copy_n(state_of(left), n, near + n);
    kernels.add_product(near, recurrent, 2 * n, gru_gates * n, heard);
    kernels.combine(arrays::Arithmetic::add, gates, 0, heard, 0, gates, 1, 3 * n);
    kernels.apply(arrays::Function::sigmoid, gates, gates, 3 * n, 0, 0);
    float* candidate = gates + 3 * n;
    // tanh(x) = 2 sigmoid(2x) - 1
    for (Index u = 0; u < n; ++u) candidate[u] = 2 * (candidate[u] + gates[u] * heard[3 * n + u]);
    kernels.apply(arrays::Function::sigmoid, candidate, candidate, n, 0, 0);
    for (Index u = 0; u < n; ++u) {
      candidate[u] = 2 * candidate[u] - 1;
      const float mixed = near[u] + gates[2 * n + u] * (near[n + u] - near[u]);
      state_of(cell)[u] = candidate[u] + gates[n + u] * (mixed - candidate[u]);
    }
  }
}

void gru_backward(const GruArrays& gru, const float* transposed, float* of_states, float* of_gates,
                  float* of_heard) {
  const Index n = gru.hidden;
  const auto of_state = [&](Index cell) { return of_states + (2 * cell + gru.direction) * n; };
  std::vector<float> of_near(2 * n);
  for (Index step = gru.rows * gru.columns; step-- > 0;) {
    const auto [cell, above, left] = cells_at(gru, step);
    const Index place = (2 * cell + gru.direction) * gru_gates * n;
    const float *gates = gru.gates + place, *near = gru.neighbours + cell * 2 * n;
    float *own = of_gates + place, *shared = of_heard + cell * gru_gates * n;
    for (Index u = 0; u < n; ++u) {
      const float reset = gates[u], update = gates[n + u], choice = gates[2 * n + u],
                  candidate = gates[3 * n + u];
      const float slope = of_state(cell)[u], difference = near[n + u] - near[u];
      own[3 * n + u] = slope * (1 - update) * (1 - candidate * candidate);
      shared[3 * n + u] = own[3 * n + u] * reset;
      shared[u] = own[u] = shared[3 * n + u] * gru.heard[(cell * gru_gates + 3) * n + u] * (1 - reset);
      shared[n + u] = own[n + u] =
          slope * (near[u] + choice * difference - candidate) * update * (1 - update);
      shared[2 * n + u] = own[2 * n + u] = slope * update * difference * choice * (1 - choice);
      of_near[u] = slope * update * (1 - choice);
      of_near[n + u] = slope * update * choice;
    }
    arrays::kernels().add_product(shared, transposed, gru_gates * n, 2 * n, of_near.data());
    for (Index u = 0; u < n && above >= 0; ++u) of_state(above)[u] += of_near[u];
    for (Index u = 0; u < n && left >= 0; ++u) of_state(left)[u] += of_near[n + u];
  }
}

}  // namespace argmine::reviews::pigeon
