#pragma once

#include "learning/key_index.h"
#include "learning/layers.h"
#include "learning/recipe.h"
#include "reviews/letters/features.h"
#include "reviews/letters/tags.h"

namespace argmine::letters {

// Two readings of a letter. The first guesses each stretch's voice, mostly from its wording. Those guesses
// are pooled over each sign, in the whole letter and in the reviewer's part, which says what the sign means
// here. The second reading knows that, and scores the tags of a chain.
class Network {
 public:
  Network(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys,
          learning::Parameters& parameters);

  struct Scores {
    arrays::Array voices;       // stretches x voices, from the first reading
    arrays::Array emissions;    // stretches x tags
    arrays::Array transitions;  // as decoding::Chain has them
  };
  // With `random`, dropout is on.
  Scores read(const Features& features, Random* random) const;

 private:
  arrays::Array embed(const std::vector<std::vector<std::uint64_t>>& bags, double dropped,
                      Random* random) const;
  arrays::Array meaning_of_signs(const Features& features, const arrays::Array& voices) const;

  std::shared_ptr<const learning::KeyIndex> keys_;
  double dropout_;
  double word_dropout_;
  learning::Embeddings embeddings_;
  arrays::Array transitions_;
  learning::Linear input_, voices_, sign_, signs_, tags_;
  learning::Lstm first_, second_;
};

}  // namespace argmine::letters
