#pragma once

#include "learning/key_index.h"
#include "learning/layers.h"
#include "learning/recipe.h"
#include "reviews/labels/input.h"

namespace argmine::labels {

// An Input as arrays. They share the Input's memory where they can, so it must outlive them.
struct InputArrays {
  struct Side {
    arrays::Bags features;  // those that the model knows
    arrays::Array states, vectors;
    arrays::Indexes sentence_of;
    arrays::Index size() const { return std::ssize(features.starts); }
  };

  InputArrays(const Input& input, const learning::KeyIndex& features, std::int64_t encoder_width);

  std::array<Side, 2> sides;
  arrays::Array likeness;
};

// Each sentence's features and pooled token states, a BiLSTM over each side, and a linear model beside them.
// A rebuttal's sentence also reads the review sentences that it is most like.
class Network {
 public:
  // `encoder_width` is 0 without an encoder.
  Network(const learning::Recipe& recipe, std::int64_t features, std::int64_t encoder_width,
          learning::Parameters& parameters);

  // For each head: sentences x classes, or missing for a side with no sentences. With `random`, dropout is
  // on.
  std::array<arrays::Array, head_count> logits(const InputArrays& input, Random* random) const;

 private:
  std::vector<arrays::Array> read_sentences(const InputArrays::Side& side, Random* random) const;

  double dropout_;
  double word_dropout_;
  double state_dropout_;
  learning::Embeddings words_;
  std::array<learning::Embeddings, 2> linear_;
  learning::Linear tokens_, vectors_;
  std::array<learning::Linear, 2> input_, output_;
  std::array<learning::Lstm, 2> context_;
};

}  // namespace argmine::labels
