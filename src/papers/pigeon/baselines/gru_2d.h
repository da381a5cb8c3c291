#pragma once

#include "papers/pigeon/tagging/layers.h"

namespace argmine::reviews::pigeon {

// A cell's state follows from its input and from the states above it and to its left, and in a second
// direction from those below and to the right. No cell of an anti-diagonal needs another, so each
// anti-diagonal is one step, for both directions at once.
class Gru2d : public torch::nn::Module {
 public:
  Gru2d(std::int64_t inputs, std::int64_t hidden, Random& random)
      : hidden_(hidden),
        gates_(register_module("gates", std::make_shared<Dense>(inputs, 2 * gate_count * hidden, random))),
        recurrent_(
            register_parameter("recurrent", learning::uniform_weights({2, 2 * hidden, gate_count * hidden},
                                                                      1 / std::sqrt(2 * hidden), random))) {}

  // rows x columns x inputs to rows x columns x (2 * hidden)
  Tensor operator()(const Tensor& table) const {
    const std::int64_t rows = table.size(0), columns = table.size(1);
    std::vector<std::int64_t> cells, lengths;
    for (std::int64_t diagonal = 0; diagonal < rows + columns - 1; ++diagonal) {
      const std::int64_t first = std::max<std::int64_t>(0, diagonal - columns + 1),
                         last = std::min(diagonal, rows - 1);
      for (std::int64_t i = first; i <= last; ++i) cells.push_back(i * columns + diagonal - i);
      lengths.push_back(last + 1 - first);
    }
    // The second direction meets the cells in the opposite order.
    const Tensor order = torch::tensor(cells);
    const std::vector<Tensor> gates = (*gates_)(table.flatten(0, 1).index_select(0, order)).chunk(2, 1);
    const std::vector<Tensor> inputs =
        torch::stack({gates[0], gates[1].flip(0)}).split_with_sizes(lengths, 1);

    std::vector<Tensor> states;
    Tensor previous = torch::zeros({2, 0, hidden_});
    for (std::int64_t diagonal = 0; diagonal < std::ssize(inputs); ++diagonal) {
      // Zeros stand in for the neighbours outside the table.
      const Tensor edged =
          torch::constant_pad_nd(previous, {0, 0, diagonal < columns ? 1 : 0, diagonal < rows ? 1 : 0});
      previous = states.emplace_back(step(inputs[diagonal], edged.slice(1, 0, -1), edged.slice(1, 1)));
    }
    const std::vector<Tensor> directions = torch::cat(states, 1).unbind();
    return torch::cat({directions[0], directions[1].flip(0)}, 1)
        .index_select(0, order.argsort())
        .view({rows, columns, -1});
  }

 private:
  // Reset, update, the choice between the neighbours, and the candidate.
  static constexpr std::int64_t gate_count = 4;

  Tensor step(const Tensor& input, const Tensor& above, const Tensor& left) const {
    const std::vector<Tensor> own = input.split(3 * hidden_, 2);
    const std::vector<Tensor> heard = torch::cat({above, left}, 2).bmm(recurrent_).split(3 * hidden_, 2);
    const std::vector<Tensor> gates = (own[0] + heard[0]).sigmoid().chunk(3, 2);
    const Tensor candidate = own[1].addcmul(gates[0], heard[1]).tanh();
    return candidate.lerp(above.lerp(left, gates[2]), gates[1]);
  }

  std::int64_t hidden_;
  std::shared_ptr<Dense> gates_;
  Tensor recurrent_;
};

}  // namespace argmine::reviews::pigeon
