#pragma once

#include "decoding/linear_chain.h"
#include "learning/torch/tensors.h"

namespace argmine::learning {

// A linear-chain CRF's negative log-likelihood, whose gradient is the model's marginals less the labels'. The
// tensors are laid out as in decoding::Chain.
inline torch::Tensor chain_loss(const torch::Tensor& emissions, const torch::Tensor& transitions,
                                std::span<const int> tags) {
  const auto count = static_cast<std::size_t>(emissions.size(1));
  const std::vector<float> emission_scores = to_vector(emissions);
  const std::vector<float> transition_scores = to_vector(transitions);
  const decoding::Chain chain{count, emission_scores, transition_scores};
  const decoding::ChainPosterior posterior(chain);
  std::vector<float> emitted = posterior.emission_marginals();
  std::vector<float> moved = posterior.transition_marginals();
  std::size_t before = count;
  for (std::size_t step = 0; step < tags.size(); ++step) {
    --emitted[step * count + tags[step]];
    --moved[std::exchange(before, tags[step]) * (count + 1) + tags[step]];
  }
  --moved[before * (count + 1) + count];
  const torch::Tensor linear = emissions.flatten().dot(torch::tensor(emitted)) +
                               transitions.flatten().clamp_min(-1e4).dot(torch::tensor(moved));
  return linear - linear.detach() + (posterior.log_partition() - chain.score(tags));
}

}  // namespace argmine::learning
