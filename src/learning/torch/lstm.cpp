#include "learning/torch/lstm.h"

#include "arrays/kernels.h"

namespace argmine::learning {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::tensor_list;

// Calls work(sequence, its first row). `saved` is the weights, the gates, the cells and the outputs.
template <typename Work>
void for_each_sequence(const tensor_list& saved, const arrays::Indexes& lengths, const Work& work) {
  const arrays::Index n = saved[0].size(1);
  for (arrays::Index first = 0; const arrays::Index steps : lengths) {
    work(arrays::LstmSteps{steps, n, saved[0].const_data_ptr<float>(),
                           saved[1].data_ptr<float>() + first * 8 * n,
                           saved[2].data_ptr<float>() + first * 2 * n,
                           saved[3].data_ptr<float>() + first * 2 * n},
         first);
    first += steps;
  }
}

struct LstmFunction : torch::autograd::Function<LstmFunction> {
  static torch::Tensor forward(AutogradContext* context, const torch::Tensor& gates,
                               const torch::Tensor& recurrent, const arrays::Indexes& lengths) {
    const torch::Tensor cells = torch::empty({gates.size(0), 2 * recurrent.size(1)});
    const tensor_list saved = {recurrent, gates.clone(torch::MemoryFormat::Contiguous), cells,
                               torch::empty_like(cells)};
    for_each_sequence(saved, lengths, [](const arrays::LstmSteps& steps, arrays::Index /*first*/) {
      arrays::kernels().lstm(steps);
    });
    context->save_for_backward(saved);
    context->saved_data["lengths"] = lengths;
    return saved[3];
  }

  static tensor_list backward(AutogradContext* context, const tensor_list& gradients) {
    const tensor_list saved = context->get_saved_variables();
    const arrays::Index n = saved[0].size(1);
    const torch::Tensor of_outputs = gradients[0].contiguous(), transposed = saved[0].mT().contiguous();
    const torch::Tensor of_gates = torch::empty_like(saved[1]);
    // What each step's gates read: the output of the step before, which for the second direction is the next
    // row.
    const torch::Tensor earlier = torch::zeros_like(saved[3]);
    for_each_sequence(saved, context->saved_data["lengths"].toIntVector(),
                      [&](const arrays::LstmSteps& steps, arrays::Index first) {
                        arrays::kernels().lstm_gradient(steps, transposed.const_data_ptr<float>(),
                                                        of_outputs.const_data_ptr<float>() + first * 2 * n,
                                                        of_gates.data_ptr<float>() + first * 8 * n);
                        float* own = earlier.data_ptr<float>() + first * 2 * n;
                        for (arrays::Index k = 1; k < steps.steps; ++k) {
                          std::copy_n(steps.outputs + (2 * k - 2) * n, n, own + 2 * k * n);
                          std::copy_n(steps.outputs + (2 * k + 1) * n, n, own + (2 * k - 1) * n);
                        }
                      });
    const tensor_list inputs = earlier.chunk(2, 1), gates = of_gates.chunk(2, 1);
    return {of_gates, torch::stack({inputs[0].t().mm(gates[0]), inputs[1].t().mm(gates[1])}), {}};
  }
};

}  // namespace

torch::Tensor lstm_steps(const torch::Tensor& gates, const torch::Tensor& recurrent,
                         const std::vector<std::int64_t>& lengths) {
  return LstmFunction::apply(gates, recurrent.contiguous(), lengths);
}

}  // namespace argmine::learning
