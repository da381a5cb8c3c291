#pragma once

#include <torch/torch.h>

#include <vector>

#include "learning/torch/tensors.h"
#include "learning/torch/trainer.h"

namespace argmine::learning {

// AdamW with the schedule's warm-up, decay, clipping and weight averaging. libtorch's own AdamW saves its
// state only as a pickle, so this calls its fused kernel directly.
class Optimizer {
 public:
  Optimizer(const torch::nn::Module& network, const Schedule& schedule);

  // The trainable ones, in the order that `step` wants their gradients.
  const std::vector<torch::Tensor>& parameters() const { return parameters_; }
  const std::vector<std::string>& names() const { return names_; }

  // `progress` is the share of the training that is done, in (0, 1).
  void step(const std::vector<torch::Tensor>& gradients, double progress);
  // Puts the averaged weights into the network.
  void finish();

  // Everything that a checkpoint needs besides the network. The tensors share the optimizer's memory.
  Tensors state() const;

 private:
  Schedule schedule_;
  std::vector<torch::Tensor> parameters_;
  std::vector<std::string> names_;
  std::vector<torch::Tensor> means_;
  std::vector<torch::Tensor> squares_;
  std::vector<torch::Tensor> averages_;
  torch::Tensor steps_;
  torch::Tensor averaged_steps_ = torch::zeros({});
};

}  // namespace argmine::learning
