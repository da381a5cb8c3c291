#pragma once

#include "learning/layers.h"
#include "learning/torch/backend.h"
#include "learning/torch/tensors.h"

namespace argmine::learning {

// A new network's parameters, which the training loop takes as a module.
//
//   Trainable parameters(Random({seed}));
//   const SpanGrid network(recipe, reader, parameters);
//   fit(parameters, lesson, schedule, options);
//   stored.weights.merge(parameters.weights());
class Trainable final : public torch::nn::Module, public Parameters {
 public:
  explicit Trainable(Random random) : random_(random) {}

  arrays::Array learned(const std::string& name, const arrays::Indexes& shape, double bound) override;
  arrays::Array fixed(const std::string& name, const arrays::Indexes& shape, float start) override;

  // A copy of their values now.
  Weights weights(const std::string& prefix = "") const { return to_weights(tensors_of(*this, prefix)); }

 private:
  Random random_;
};

}  // namespace argmine::learning
