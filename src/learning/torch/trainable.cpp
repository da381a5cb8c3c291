#include "learning/torch/trainable.h"

#include "learning/torch/modules.h"

namespace argmine::learning {

// A dotted name makes modules within modules. A checkpoint numbers the parameters in the order that gives.
arrays::Array Trainable::learned(const std::string& name, const arrays::Indexes& shape, double bound) {
  torch::nn::Module* owner = this;
  std::size_t start = 0;
  for (std::size_t dot = 0; (dot = name.find('.', start)) != std::string::npos; start = dot + 1) {
    const std::string child = name.substr(start, dot - start);
    if (!owner->named_children().contains(child))
      owner->register_module(child, std::make_shared<torch::nn::Module>());
    owner = owner->named_children()[child].get();
  }
  return array_of(owner->register_parameter(
      name.substr(start), bound == 0 ? torch::zeros(shape) : uniform_weights(shape, bound, random_)));
}

arrays::Array Trainable::fixed(const std::string& name, const arrays::Indexes& shape, float start) {
  return array_of(register_buffer(name, torch::full(shape, start)));
}

}  // namespace argmine::learning
