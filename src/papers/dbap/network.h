#pragma once

#include <torch/torch.h>

#include <memory>
#include <span>
#include <vector>

#include "learning/torch/modules.h"
#include "papers/dbap/example.h"
#include "papers/dbap/settings.h"

namespace argmine::encoder {
class Transformer;
struct Snapshot;
}  // namespace argmine::encoder

namespace argmine::trees::dbap {

// Eq. 5 to 7: the factor that the discourse tree puts on each arc's score.
class DiscourseCoefficients : public torch::nn::Module {
 public:
  DiscourseCoefficients(Coefficients kind, std::int64_t relations);

  // `along` holds the relation of the discourse arc that runs as an argument arc does, and `against` that of
  // the one that runs the other way: 0 for no arc, and else the relation's number plus 1. The number past the
  // last relation, for an unknown one, gets the mean of their weights.
  torch::Tensor operator()(const torch::Tensor& along, const torch::Tensor& against) const;
  // After each step of training: weights stay under `most`, and biases at 0.1 or more.
  void constrain(double most);

  // A row for `along` and, by Eq. 7, one for `against`.
  torch::Tensor weights;
  torch::Tensor biases;

 private:
  Coefficients kind_;
};

// An example as one model reads it.
struct Input {
  const Example* example = nullptr;
  torch::Tensor vectors;                // from a frozen encoder
  std::vector<std::int64_t> relations;  // of each unit's discourse arc, numbered as for the coefficients
};

// The biaffine parser of Eq. 1 to 4. It reads a batch of texts at once, their units one after the other.
class Network : public torch::nn::Module {
 public:
  // `width` is that of a frozen encoder's vectors. A tuned encoder is loaded from `snapshot`.
  Network(const learning::Recipe& recipe, std::int64_t width, std::int64_t relations,
          const encoder::Snapshot& snapshot);

  // The cross-entropy of the heads, and of the labels at the gold heads, summed over the units. Dropout draws
  // from `random`, and there is none without it.
  torch::Tensor loss(std::span<const Input> texts, Random* random) const;
  // Chu-Liu-Edmonds, then each arc's best label. "same-arg" is one only if `join`.
  std::vector<std::vector<Arc>> parse(std::span<const Input> texts, bool join) const;

  std::shared_ptr<DiscourseCoefficients> coefficients;  // null for BAP

 private:
  torch::Tensor unit_vectors(std::span<const Input> texts) const;
  torch::Tensor hidden_states(std::span<const Input> texts, Random* random) const;
  torch::Tensor head_log_probabilities(std::span<const Input> texts, const torch::Tensor& hidden) const;
  torch::Tensor label_scores(const torch::Tensor& hidden, const std::vector<std::int64_t>& head_rows) const;

  Settings settings_;
  std::int64_t arc_width_;
  std::int64_t label_width_;
  double input_dropout_;
  double dropout_;
  std::vector<int> layers_;
  int frozen_layer_ = -1;
  std::shared_ptr<encoder::Transformer> encoder_;  // null where it is frozen
  torch::Tensor root_;
  std::shared_ptr<learning::Dense> feed_forward_;  // Eq. 2's four layers side by side
  torch::Tensor arc_weights_;
  torch::Tensor label_weights_;
};

}  // namespace argmine::trees::dbap
