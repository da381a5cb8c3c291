#pragma once

#include <torch/torch.h>

#include "learning/key_index.h"
#include "learning/layers.h"
#include "learning/recipe.h"
#include "reviews/labels/input.h"

namespace argmine::labels {

// An Input as tensors. They share the Input's memory where they can, so it must outlive them.
struct Tensors {
  struct Side {
    torch::Tensor rows, values, starts;  // of the features that the model knows
    torch::Tensor states, sentence_of, vectors;
    std::int64_t size() const { return starts.size(0); }
  };

  Tensors(const Input& input, const learning::KeyIndex& features, std::int64_t encoder_width);

  std::array<Side, 2> sides;
  torch::Tensor likeness;
};

// Each sentence's features and pooled token states, a BiLSTM over each side, and a linear model beside them.
// A rebuttal's sentence also reads the review sentences that it is most like.
class Network : public torch::nn::Module {
 public:
  // `encoder_width` is 0 without an encoder.
  Network(const learning::Recipe& recipe, std::int64_t features, std::int64_t encoder_width, Random random);

  // For each head: sentences x classes, or undefined for a side with no sentences. With `random`, dropout is
  // on.
  std::array<torch::Tensor, head_count> logits(const Tensors& input, Random* random) const;

 private:
  using Layer = std::shared_ptr<learning::Dense>;

  std::vector<torch::Tensor> read_sentences(const Tensors::Side& side, Random* random) const;

  double dropout_;
  double word_dropout_;
  double state_dropout_;
  torch::Tensor words_;
  std::array<torch::Tensor, 2> linear_;
  Layer tokens_, vectors_;
  std::array<Layer, 2> input_, output_;
  std::array<std::shared_ptr<learning::BiLstm>, 2> context_;
};

}  // namespace argmine::labels
