#include "learning/torch/optimizer.h"

#include <fmt/format.h>

#include <algorithm>

namespace argmine::learning {

Optimizer::Optimizer(const torch::nn::Module& network, const Schedule& schedule) : schedule_(schedule) {
  schedule_.groups.push_back({"", schedule.learning_rate, schedule.weight_decay});
  for (const auto& item : network.named_parameters()) {
    const torch::Tensor& parameter = item.value();
    if (!parameter.requires_grad()) continue;
    names_.push_back(item.key());
    parameters_.push_back(parameter);
    means_.push_back(torch::zeros_like(parameter));
    squares_.push_back(torch::zeros_like(parameter));
    if (schedule.averaging > 0) averages_.push_back(torch::zeros_like(parameter));
  }
  steps_ = torch::zeros({}, parameters_.at(0).device());
}

void Optimizer::step(const std::vector<torch::Tensor>& gradients, double progress) {
  const torch::NoGradGuard no_gradients;
  if (schedule_.clip > 0) {
    double squared = 0;
    for (const torch::Tensor& gradient : gradients)
      squared += gradient.flatten().dot(gradient.flatten()).item<double>();
    if (squared > schedule_.clip * schedule_.clip)
      torch::_foreach_mul_(gradients, schedule_.clip / std::sqrt(squared));
  }
  // Averaging wants weights that still move, so the rate stops falling where it begins.
  const double left = std::max(1 - progress, schedule_.averaging);
  const double share = !schedule_.decays             ? 1
                       : progress < schedule_.warmup ? progress / schedule_.warmup
                                                     : std::min(1.0, left / (1 - schedule_.warmup));
  steps_ += 1;
  const auto group_of = [&](std::size_t i) {
    return std::ranges::find_if(schedule_.groups,
                                [&](const auto& own) { return names_[i].starts_with(own.prefix); });
  };
  for (std::size_t first = 0, end = 0; first < parameters_.size(); first = end) {
    const auto group = group_of(first);
    while (end < parameters_.size() && group_of(end) == group) ++end;
    const auto part = [&](torch::TensorList all) { return all.slice(first, end - first); };
    torch::_fused_adamw_(part(parameters_), part(gradients), part(means_), part(squares_), {},
                         std::vector(end - first, steps_), group->learning_rate * share, 0.9, schedule_.beta2,
                         group->weight_decay, 1e-8, /*amsgrad=*/false, /*maximize=*/false);
  }
  if (progress > 1 - schedule_.averaging) {
    averaged_steps_ += 1;
    torch::_foreach_lerp_(averages_, parameters_, 1 / averaged_steps_.item<double>());
  }
}

void Optimizer::finish() {
  const torch::NoGradGuard no_gradients;
  if (averaged_steps_.item<double>() > 0) torch::_foreach_copy_(parameters_, averages_);
}

Tensors Optimizer::state() const {
  Tensors state = {{"steps", steps_}, {"averaged_steps", averaged_steps_}};
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    state[fmt::format("mean.{}", i)] = means_[i];
    state[fmt::format("square.{}", i)] = squares_[i];
    if (!averages_.empty()) state[fmt::format("average.{}", i)] = averages_[i];
  }
  return state;
}

}  // namespace argmine::learning
