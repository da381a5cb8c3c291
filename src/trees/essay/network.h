#pragma once

#include "learning/key_index.h"
#include "learning/layers.h"
#include "learning/recipe.h"
#include "trees/essay/phrases.h"

namespace argmine::trees {

// Two readings of an essay. The first finds what its thesis may be, and the second holds each phrase against
// that, since a counter-argument is known by its stance.
class EssayNetwork {
 public:
  // `state_width` is that of all the layers that it reads, and 0 without an encoder.
  EssayNetwork(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
               std::int64_t state_width, learning::Parameters& parameters);

  // What all networks of an ensemble read. `states` has a row for each phrase, and is standardised.
  struct Input {
    Input(std::span<const Phrase> phrases, const arrays::Array& states);

    std::span<const Phrase> phrases;
    Places places;
    arrays::Array states;  // less most of the text's mean, which holds its topic and its language
    arrays::Array likeness;
  };

  struct Scores {
    arrays::Array emissions;    // phrases x tags
    arrays::Array transitions;  // as decoding::Chain has them
    arrays::Array phrases;      // the emissions once more, to be read without the transitions
    arrays::Array theses;       // phrases x readings, as log-probabilities
    arrays::Array ineffective;  // phrases x 1: a logit
    arrays::Array argues;       // one logit
  };
  // With `random`, dropout is on.
  Scores read(const Input& input, Random* random) const;

 private:
  arrays::Array embed_phrases(const Input& input, Random* random) const;

  std::shared_ptr<const learning::KeyIndex> keys_;
  double dropout_;
  double word_dropout_;
  double state_dropout_;
  double wordless_;
  learning::Embeddings embeddings_;
  arrays::Array transitions_;
  learning::Linear states_, input_, guess_, stance_, output_, whole_;
  learning::Lstm first_, second_;
};

}  // namespace argmine::trees
