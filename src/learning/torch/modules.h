#pragma once

#include <torch/torch.h>

#include "support/random.h"

// Layers for the papers' networks. Their first weights come from a Random, not from libtorch's one global
// generator, so that networks can be built on several threads and still depend on their seed alone.
namespace argmine::learning {

torch::Tensor uniform_weights(torch::IntArrayRef shape, double bound, Random& random);

class Dense : public torch::nn::Module {
 public:
  Dense(std::int64_t inputs, std::int64_t outputs, Random& random);
  torch::Tensor operator()(const torch::Tensor& input) const { return torch::linear(input, weight, bias); }

  torch::Tensor weight;
  torch::Tensor bias;
};

// A bidirectional LSTM over one sequence on the CPU: steps x inputs to steps x (2 * hidden).
class BiLstm : public torch::nn::Module {
 public:
  BiLstm(std::int64_t inputs, std::int64_t hidden, Random& random);
  torch::Tensor operator()(const torch::Tensor& input) const { return (*this)(input, {input.size(0)}); }
  // Over sequences that lie end to end.
  torch::Tensor operator()(const torch::Tensor& input, const std::vector<std::int64_t>& lengths) const;

  std::shared_ptr<Dense> gates;  // for each direction: input, forget, candidate, output
  torch::Tensor recurrent;       // 2 x hidden x (4 * hidden)
};

// Dropout that draws from `random`; with none, it returns `input`.
torch::Tensor dropout(const torch::Tensor& input, double share, Random* random);

}  // namespace argmine::learning
