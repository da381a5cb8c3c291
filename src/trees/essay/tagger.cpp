#include "trees/essay/tagger.h"

#include "decoding/linear_chain.h"
#include "encoder/vectors.h"
#include "learning/model_folder.h"
#include "support/errors.h"
#include "trees/essay/network.h"

namespace argmine::trees {

struct Tagger::Networks {
  std::vector<EssayNetwork> members;
  std::vector<float> mean;
  std::vector<float> deviation;
};

EssaySettings EssaySettings::from(const learning::Recipe& recipe) {
  EssaySettings settings{.short_words = recipe.integer("decoding.short_words"),
                         .start = recipe.number("decoding.start", 0, 1),
                         .argues = recipe.number("decoding.argues", 0, 1),
                         .kind_weight = recipe.number("decoding.kind_weight", 0, 100),
                         .least_counter = recipe.number("decoding.least_counter", 0, 1),
                         .needs_work = recipe.number("decoding.needs_work", 0, 1)};
  constexpr std::array<std::string_view, kind_count> names = {
      "none", "lead", "thesis", "reason", "evidence", "counter", "rebuttal", "conclusion"};
  for (std::size_t k = 0; k < kind_count; ++k)
    settings.favour[k] = recipe.number(fmt::format("decoding.favour.{}", names[k]), 1e-3, 1e3);
  return settings;
}

Tagger::Tagger(const learning::StoredModel& stored)
    : encoder(stored.encoder),
      layers(encoder ? stored.recipe.integers("encoder.layers") : std::vector<int>()),
      settings(EssaySettings::from(stored.recipe)),
      training_texts(learning::stored_keys(stored.weights, "training_texts")) {
  const auto keys = std::make_shared<learning::KeyIndex>(learning::stored_keys(stored.weights, "keys"));
  const auto array = [&](const std::string& name) {
    return encoder ? learning::stored_floats(stored.weights, name) : std::vector<float>();
  };
  Networks networks{{}, array("mean"), array("deviation")};
  for (int m = 0; m < stored.recipe.integer("members", 1, 64); ++m) {
    learning::StoredParameters parameters(stored.weights, learning::member_prefix(m));
    networks.members.emplace_back(stored.recipe, keys, networks.mean.size(), parameters);
  }
  networks_ = std::make_shared<Networks>(std::move(networks));
}

Tagging Tagger::tag(std::span<const Phrase> phrases, const discourse::WordStates& states) const {
  const std::int64_t width = std::ssize(networks_->mean);
  if (std::cmp_not_equal(layers.size() * states.width, width)) {
    throw bad_input("the encoder is {} wide, and the essay model was trained on one {} wide", states.width,
                    width / std::max<std::int64_t>(1, std::ssize(layers)));
  }
  using arrays::Array;
  const std::vector<float> rows = phrase_states(phrases, states, layers);
  const EssayNetwork::Input input(
      phrases, (Array::view(rows, std::ssize(phrases), width) - Array::view(networks_->mean, 1, width)) /
                   Array::view(networks_->deviation, 1, width));
  Tagging tagging{std::vector<PhraseOdds>(phrases.size())};
  const double share = 1 / static_cast<double>(networks_->members.size());
  for (const auto& member : networks_->members) {
    const EssayNetwork::Scores scores = member.read(input, nullptr);
    const std::vector<float> emissions = scores.emissions.values();
    const std::vector<float> transitions = scores.transitions.values();
    const std::vector<float> marginals =
        decoding::ChainPosterior({essay_tag_count, emissions, transitions}).emission_marginals();
    const std::vector<float> theses = exp(column_slice(scores.theses, 1, 2)).values();
    const std::vector<float> ineffective = sigmoid(scores.ineffective).values();
    tagging.argues += share * sigmoid(scores.argues).values().front();
    for (std::size_t i = 0; i < phrases.size(); ++i) {
      PhraseOdds& odds = tagging.phrases[i];
      for (std::size_t tag = 0; tag < essay_tag_count; ++tag) {
        const double part = share * marginals[i * essay_tag_count + tag];
        odds.kinds[(tag + 1) / 2] += part;
        if (tag % 2 == 1) odds.starts[(tag + 1) / 2] += part;
      }
      odds.thesis += share * theses[i];
      odds.ineffective += share * ineffective[i];
    }
  }
  return tagging;
}

std::vector<float> phrase_states(std::span<const Phrase> phrases, const discourse::WordStates& states,
                                 const std::vector<int>& layers) {
  std::vector<float> rows;
  for (const Phrase& phrase : phrases) {
    for (const int layer : layers) encoder::append(rows, states.mean(phrase.words, layer));
  }
  return rows;
}

}  // namespace argmine::trees
