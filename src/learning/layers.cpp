#include "learning/layers.h"

#include "learning/lstm_steps.h"

namespace argmine::learning {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::tensor_list;

LstmArrays arrays_of(const tensor_list& saved) {
  const torch::Tensor& recurrent = saved[0];
  return {saved[1].size(0),           recurrent.size(1),          recurrent.const_data_ptr<float>(),
          saved[1].data_ptr<float>(), saved[2].data_ptr<float>(), saved[3].data_ptr<float>()};
}

struct LstmSteps : torch::autograd::Function<LstmSteps> {
  static torch::Tensor forward(AutogradContext* context, const torch::Tensor& gates,
                               const torch::Tensor& recurrent) {
    const torch::Tensor cells = torch::empty({gates.size(0), 2 * recurrent.size(1)});
    const tensor_list saved = {recurrent, gates.clone(torch::MemoryFormat::Contiguous), cells,
                               torch::empty_like(cells)};
    lstm_forward(arrays_of(saved));
    context->save_for_backward(saved);
    return saved[3];
  }

  static tensor_list backward(AutogradContext* context, const tensor_list& gradients) {
    const tensor_list saved = context->get_saved_variables();
    const torch::Tensor gate_gradient = torch::empty_like(saved[1]);
    lstm_backward(arrays_of(saved), gradients[0].contiguous().const_data_ptr<float>(),
                  gate_gradient.data_ptr<float>());
    // Each step's gates read the output of the step before it, which for the second direction is the next
    // row.
    const tensor_list outputs = saved[3].chunk(2, 1);
    const tensor_list gates = gate_gradient.chunk(2, 1);
    return {gate_gradient, torch::stack({outputs[0].slice(0, 0, -1).t().mm(gates[0].slice(0, 1)),
                                         outputs[1].slice(0, 1).t().mm(gates[1].slice(0, 0, -1))})};
  }
};

}  // namespace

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

torch::Tensor BiLstm::operator()(const torch::Tensor& input) const {
  return LstmSteps::apply((*gates)(input), recurrent);
}

}  // namespace argmine::learning
