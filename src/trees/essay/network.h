#pragma once

#include "learning/key_index.h"
#include "learning/layers.h"
#include "learning/recipe.h"
#include "trees/essay/phrases.h"

namespace argmine::trees {

// Two readings of an essay. The first finds what its thesis may be, and the second holds each phrase against
// that, since a counter-argument is known by its stance.
class EssayNetwork : public torch::nn::Module {
 public:
  // `state_width` is that of all the layers that it reads, and 0 without an encoder.
  EssayNetwork(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
               std::int64_t state_width, Random random);

  // What all networks of an ensemble read. `states` has a row for each phrase, and is standardised.
  struct Input {
    Input(std::span<const Phrase> phrases, const torch::Tensor& states);

    std::span<const Phrase> phrases;
    Places places;
    torch::Tensor states;  // less most of the text's mean, which holds its topic and its language
    torch::Tensor likeness;
  };

  struct Scores {
    torch::Tensor emissions;    // phrases x tags
    torch::Tensor transitions;  // as decoding::Chain has them
    torch::Tensor phrases;      // the emissions once more, to be read without the transitions
    torch::Tensor theses;       // phrases x readings, as log-probabilities
    torch::Tensor ineffective;  // a logit for each phrase
    torch::Tensor argues;       // one logit
  };
  // With `random`, dropout is on.
  Scores read(const Input& input, Random* random) const;

 private:
  using Layer = std::shared_ptr<learning::Dense>;

  torch::Tensor embed_phrases(const Input& input, Random* random) const;

  std::shared_ptr<const learning::KeyIndex> keys_;
  double dropout_;
  double word_dropout_;
  double state_dropout_;
  double wordless_;
  torch::Tensor embeddings_, transitions_;
  Layer states_, input_, guess_, stance_, output_, whole_;
  std::shared_ptr<learning::BiLstm> first_, second_;
};

}  // namespace argmine::trees
