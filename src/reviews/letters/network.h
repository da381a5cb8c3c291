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
class Network : public torch::nn::Module {
 public:
  Network(const learning::Recipe& recipe, std::shared_ptr<const learning::KeyIndex> keys, Random random);

  struct Scores {
    torch::Tensor voices;       // stretches x voices, from the first reading
    torch::Tensor emissions;    // stretches x tags
    torch::Tensor transitions;  // as decoding::Chain has them
  };
  // With `random`, dropout is on.
  Scores read(const Features& features, Random* random) const;

 private:
  using Layer = std::shared_ptr<learning::Dense>;

  torch::Tensor embed(const std::vector<std::vector<std::uint64_t>>& bags, double dropped,
                      Random* random) const;
  torch::Tensor meaning_of_signs(const Features& features, const torch::Tensor& voices) const;

  std::shared_ptr<const learning::KeyIndex> keys_;
  double dropout_;
  double word_dropout_;
  torch::Tensor embeddings_, transitions_;
  Layer input_, voices_, sign_, signs_, tags_;
  std::shared_ptr<learning::BiLstm> first_, second_;
};

}  // namespace argmine::letters
