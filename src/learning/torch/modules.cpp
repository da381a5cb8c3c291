#include "learning/torch/modules.h"

#include "arrays/operations.h"
#include "learning/torch/lstm.h"

namespace argmine::learning {

torch::Tensor uniform_weights(torch::IntArrayRef shape, double bound, Random& random) {
  torch::Tensor weights = torch::empty(shape);
  std::generate_n(weights.data_ptr<float>(), weights.numel(),
                  [&] { return static_cast<float>(bound * (2 * random.uniform() - 1)); });
  return weights;
}

Dense::Dense(std::int64_t inputs, std::int64_t outputs, Random& random)
    : weight(register_parameter("weight", uniform_weights({outputs, inputs}, 1 / std::sqrt(inputs), random))),
      bias(register_parameter("bias", torch::zeros({outputs}))) {}

BiLstm::BiLstm(std::int64_t inputs, std::int64_t hidden, Random& random)
    : gates(register_module("gates", std::make_shared<Dense>(inputs, 8 * hidden, random))),
      recurrent(register_parameter(
          "recurrent", uniform_weights({2, hidden, 4 * hidden}, 1 / std::sqrt(hidden), random))) {}

torch::Tensor BiLstm::operator()(const torch::Tensor& input, const std::vector<std::int64_t>& lengths) const {
  return lstm_steps((*gates)(input), recurrent, lengths);
}

torch::Tensor dropout(const torch::Tensor& input, double share, Random* random) {
  if (random == nullptr || share <= 0) return input;
  const torch::Tensor mask = torch::ones(input.sizes());
  arrays::drop_out({mask.data_ptr<float>(), static_cast<std::size_t>(mask.numel())}, share, random);
  return input * mask.to(input.options());
}

}  // namespace argmine::learning
