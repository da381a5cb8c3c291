#pragma once

#include <torch/torch.h>

#include <vector>

#include "discourse/bracketing.h"
#include "discourse/features.h"
#include "discourse/schemes.h"
#include "discourse/word_states.h"
#include "learning/recipe.h"
#include "support/random.h"

namespace argmine::discourse {

struct NetworkShape {
  std::int64_t keys = 0;
  std::int64_t schemes = 0;
  std::int64_t labels = 0;
  std::int64_t encoder_width = 0;  // of all its layers together; 0 without an encoder
};

struct NetworkInput {
  torch::Tensor keys;    // words x 5; 0 stands for an unknown key
  torch::Tensor states;  // words x encoder_width, standardised; undefined for a text that was not encoded
  std::int64_t scheme = 0;
};

// Words x (layers * width), as a copy.
torch::Tensor select_layers(const WordStates& states, const std::vector<int>& layers);
// One scheme's columns of the label scores.
torch::Tensor labels_of(const torch::Tensor& scores, const Scheme& scheme);

// What the span scores and the labels are computed from.
struct UnitVectors {
  torch::Tensor units;   // units x width
  torch::Tensor sums;    // fences x width: the sum of the units before each fence
  torch::Tensor fences;  // fences x width
};

// The segmenter and the parser as one network, for training and prediction alike. Dilated convolutions read
// the words, a BiLSTM reads the units, and perceptrons score unit starts, spans and labels. `random` is null
// in prediction, which turns dropout off.
class Network : public torch::nn::Module {
 public:
  Network(const learning::Recipe& recipe, const NetworkShape& shape);

  // Moves encoder states, in place, to zero mean and unit variance by the training text's statistics.
  torch::Tensor standardise(const torch::Tensor& states) const;
  void set_statistics(const torch::Tensor& mean, const torch::Tensor& deviation);

  torch::Tensor read_words(const NetworkInput& input, Random* random);
  // For each word, the log-odds that it starts a unit.
  torch::Tensor start_scores(const torch::Tensor& words, Random* random);

  UnitVectors read_units(const NetworkInput& input, const torch::Tensor& words, const UnitLayout& layout,
                         Random* random);
  torch::Tensor span_scores(const UnitVectors& vectors, const UnitLayout& layout,
                            const std::vector<FencePair>& spans);
  // Brackets x labels.
  torch::Tensor label_scores(const UnitVectors& vectors, const UnitLayout& layout,
                             const std::vector<decoding::Bracket>& brackets, Random* random);

 private:
  torch::nn::Linear linear(const std::string& name, std::int64_t in, std::int64_t out);
  torch::Tensor table(const std::string& name, std::int64_t rows, std::int64_t width);

  double dropout_;
  double encoder_dropout_;
  std::vector<int> dilations_;

  torch::Tensor state_mean_, state_deviation_;
  torch::Tensor key_table_, word_scheme_, unit_scheme_, span_table_, label_table_;
  torch::nn::Linear from_keys_{nullptr}, from_states_{nullptr}, from_unit_states_{nullptr};
  std::vector<torch::nn::Linear> convolutions_;
  torch::nn::Linear start_hidden_{nullptr}, start_out_{nullptr};
  torch::nn::Linear attention_{nullptr}, unit_in_{nullptr}, fence_in_{nullptr};
  torch::nn::LSTM unit_lstm_{nullptr};
  torch::nn::Linear span_start_{nullptr}, span_end_{nullptr}, span_mean_{nullptr}, span_out_{nullptr};
  torch::nn::Linear label_hidden_{nullptr}, label_out_{nullptr};
};

}  // namespace argmine::discourse
