#pragma once

#include <array>
#include <vector>

#include "discourse/bracketing.h"
#include "discourse/features.h"
#include "discourse/schemes.h"
#include "discourse/word_states.h"
#include "learning/layers.h"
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
  arrays::Indexes keys;  // five for each word; 0 stands for an unknown key
  arrays::Array states;  // words x encoder_width, standardised; missing for a text that was not encoded
  std::int64_t scheme = 0;
};

// Words x (layers * width), as a copy.
arrays::Array select_layers(const WordStates& states, const std::vector<int>& layers);
// One scheme's columns of the label scores.
arrays::Array labels_of(const arrays::Array& scores, const Scheme& scheme);

// What the span scores and the labels are computed from.
struct UnitVectors {
  arrays::Array units;   // units x width
  arrays::Array sums;    // fences x width: the sum of the units before each fence
  arrays::Array fences;  // fences x width
};

// The segmenter and the parser as one network, for training and prediction alike. Dilated convolutions read
// the words, a BiLSTM reads the units, and perceptrons score unit starts, spans and labels. `random` is null
// in prediction, which turns dropout off.
class Network {
 public:
  Network(const learning::Recipe& recipe, const NetworkShape& shape, learning::Parameters& parameters);

  // Moves encoder states to zero mean and unit variance by the training text's statistics.
  arrays::Array standardise(arrays::Array states) const;

  arrays::Array read_words(const NetworkInput& input, Random* random) const;
  // For each word, the log-odds that it starts a unit.
  arrays::Array start_scores(const arrays::Array& words, Random* random) const;

  UnitVectors read_units(const NetworkInput& input, const arrays::Array& words, const UnitLayout& layout,
                         Random* random) const;
  arrays::Array span_scores(const UnitVectors& vectors, const UnitLayout& layout,
                            const std::vector<FencePair>& spans) const;
  // Brackets x labels.
  arrays::Array label_scores(const UnitVectors& vectors, const UnitLayout& layout,
                             const std::vector<decoding::Bracket>& brackets, Random* random) const;

 private:
  // As libtorch's LSTM names and shapes its weights, since stored models have them so.
  struct LstmDirection {
    arrays::Array input, recurrent, input_bias, recurrent_bias;
  };

  arrays::Array in_context(const arrays::Array& units) const;

  double dropout_;
  double encoder_dropout_;
  std::vector<int> dilations_;

  arrays::Array state_mean_, state_deviation_;
  learning::Embeddings key_table_, label_table_;
  arrays::Array word_scheme_, unit_scheme_, span_table_;
  learning::Linear from_keys_, from_states_, from_unit_states_;
  std::vector<learning::Linear> convolutions_;
  learning::Linear start_hidden_, start_out_;
  learning::Linear attention_, unit_in_, fence_in_;
  std::array<LstmDirection, 2> unit_lstm_;
  learning::Linear span_start_, span_end_, span_mean_, span_out_;
  learning::Linear label_hidden_, label_out_;
};

}  // namespace argmine::discourse
