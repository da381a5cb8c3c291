#include "reviews/letters/model.h"

#include "decoding/linear_chain.h"
#include "learning/model_folder.h"
#include "reviews/letters/network.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::letters {

Model Model::load(const std::string& name) {
  const learning::StoredModel stored =
      learning::load_model("letters", name.empty() || name == "base" ? "lite" : name);
  return at_place("letter model " + stored.name, [&] { return Model(stored); });
}

Model::Model(const learning::StoredModel& stored) {
  const auto keys = std::make_shared<learning::KeyIndex>(learning::stored_keys(stored.weights, "keys"));
  for (int m = 0; m < stored.recipe.integer("members", 1, 64); ++m) {
    learning::StoredParameters parameters(stored.weights, learning::member_prefix(m));
    members_.push_back(std::make_shared<Network>(stored.recipe, keys, parameters));
  }
}

Tagging Model::tag(const Letter& letter) const {
  if (letter.stretches.empty()) return {};
  const ThreadLimit alone(1);
  const Features features = features_of(letter);
  Network::Scores sum = members_.front()->read(features, nullptr);
  for (std::size_t m = 1; m < members_.size(); ++m) {
    const Network::Scores scores = members_[m]->read(features, nullptr);
    sum.emissions = sum.emissions + scores.emissions;
    sum.transitions = sum.transitions + scores.transitions;
  }
  const float share = 1 / static_cast<float>(members_.size());
  const std::vector<float> emissions = (share * sum.emissions).values();
  const std::vector<float> transitions = (share * sum.transitions).values();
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
