#include "reviews/letters/model.h"

#include "decoding/linear_chain.h"
#include "learning/model_folder.h"
#include "learning/plain_arrays.h"
#include "reviews/letters/network.h"
#include "support/parallel.h"

namespace argmine::letters {

Model Model::load(const std::string& name) {
  const learning::StoredModel stored =
      learning::load_model("letters", name.empty() || name == "base" ? "lite" : name);
  return at_place("letter model " + stored.name, [&] {
    const auto keys = std::make_shared<learning::KeyIndex>(learning::stored_keys(stored.weights, "keys"));
    std::vector<std::shared_ptr<Network>> members;
    for (int m = 0; m < stored.recipe.integer("members", 1, 64); ++m) {
      members.push_back(std::make_shared<Network>(stored.recipe, keys, Random({0})));
      learning::assign_weights(*members.back(), stored.weights, learning::member_prefix(m));
    }
    return Model(members);
  });
}

Tagging Model::tag(const Letter& letter) const {
  if (letter.stretches.empty()) return {};
  const ThreadLimit alone(1);  // More threads would change the rounding.
  const torch::NoGradGuard no_gradients;
  const Features features = features_of(letter);
  std::array<std::vector<torch::Tensor>, 2> votes;
  for (const auto& member : members_) {
    const Network::Scores scores = member->read(features, nullptr);
    votes[0].push_back(scores.emissions);
    votes[1].push_back(scores.transitions);
  }
  const std::vector<float> emissions = learning::to_vector(torch::stack(votes[0]).mean(0));
  const std::vector<float> transitions = learning::to_vector(torch::stack(votes[1]).mean(0));
  const decoding::Chain chain{tag_count, emissions, transitions};
  const std::vector<float> marginals = decoding::ChainPosterior(chain).emission_marginals();
  Tagging tagging;
  for (const int tag : decoding::viterbi(chain)) {
    std::copy_n(&marginals[tagging.tags.size() * tag_count], tag_count,
                tagging.probabilities.emplace_back().begin());
    tagging.tags.push_back(static_cast<Tag>(tag));
  }
  return tagging;
}

}  // namespace argmine::letters
