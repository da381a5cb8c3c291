#include "papers/pigeon/baselines/gru_2d.h"

#include "papers/pigeon/baselines/gru_steps.h"

namespace argmine::reviews::pigeon {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::tensor_list;

// `saved` is the gates, the recurrent weights, what each cell heard, and its neighbours' states.
GruArrays arrays_of(const tensor_list& saved, std::int64_t direction) {
  const std::int64_t hidden = saved[1].size(1) / 2;
  return {saved[0].size(0),
          saved[0].size(1),
          hidden,
          direction,
          saved[0].data_ptr<float>(),
          saved[2][direction].data_ptr<float>(),
          saved[3][direction].data_ptr<float>()};
}

struct GruSteps : torch::autograd::Function<GruSteps> {
  static Tensor forward(AutogradContext* context, const Tensor& gates, const Tensor& recurrent) {
    const std::int64_t cells = gates.size(0) * gates.size(1);
    const tensor_list saved = {gates.clone(torch::MemoryFormat::Contiguous), recurrent,
                               torch::zeros({2, cells, recurrent.size(2)}),
                               torch::zeros({2, cells, recurrent.size(1)})};
    Tensor states = torch::empty({gates.size(0), gates.size(1), recurrent.size(1)});
    for (const std::int64_t direction : {0, 1})
      gru_forward(arrays_of(saved, direction), recurrent[direction].const_data_ptr<float>(),
                  states.data_ptr<float>());
    context->save_for_backward(saved);
    return states;
  }

  static tensor_list backward(AutogradContext* context, const tensor_list& gradients) {
    const tensor_list saved = context->get_saved_variables();
    const Tensor of_states = gradients[0].clone(torch::MemoryFormat::Contiguous),
                 transposed = saved[1].mT().contiguous();
    const Tensor of_gates = torch::empty_like(saved[0]), of_heard = torch::empty_like(saved[2]);
    for (const std::int64_t direction : {0, 1}) {
      gru_backward(arrays_of(saved, direction), transposed[direction].const_data_ptr<float>(),
                   of_states.data_ptr<float>(), of_gates.data_ptr<float>(),
                   of_heard[direction].data_ptr<float>());
    }
    return {of_gates, torch::stack({saved[3][0].t().mm(of_heard[0]), saved[3][1].t().mm(of_heard[1])})};
  }
};

}  // namespace

Gru2d::Gru2d(std::int64_t inputs, std::int64_t hidden, Random& random)
    : gates_(register_module("gates", std::make_shared<Dense>(inputs, 2 * gru_gates * hidden, random))),
      recurrent_(
          register_parameter("recurrent", learning::uniform_weights({2, 2 * hidden, gru_gates * hidden},
                                                                    1 / std::sqrt(2 * hidden), random))) {}

Tensor Gru2d::operator()(const Tensor& table) const { return GruSteps::apply((*gates_)(table), recurrent_); }

}  // namespace argmine::reviews::pigeon
