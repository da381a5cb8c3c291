#include "papers/pigeon/tagging/model.h"

#include <fmt/ranges.h>

#include <ranges>

#include "learning/registry.h"
#include "papers/pigeon/tagging/kinds.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::reviews::pigeon {
namespace {

// Before anything is downloaded.
const encoder::EncoderName& checked(const learning::Recipe& recipe,
                                    const std::optional<encoder::EncoderName>& name) {
  if (!name) throw bad_input("the model {} needs an encoder; set 'encoder.name'", recipe.text("model"));
  return *name;
}

}  // namespace

Model::Model(const learning::Recipe& recipe, const std::optional<encoder::EncoderName>& name,
             const Options& options, encoder::Cache cache)
    : recipe(recipe),
      reader(recipe, checked(recipe, name), options, cache),
      encoder(recipe, reader, options) {
  build();
}

void Model::build() {
  Random random({static_cast<std::uint64_t>(recipe.integer("seed")), stable_hash("weights")});
  network = learning::Registry<MakeNetwork>::find(recipe)({recipe, encoder, random});
}

void Model::set(const std::string& setting, double value) {
  const learning::Weights weights = learning::to_weights(learning::tensors_of(*network));
  recipe.set(setting, value);
  build();
  learning::assign_weights(*network, weights);
}

void Model::load(const learning::Weights& weights) {
  learning::assign_weights(*network, weights);
  encoder.add_changes(weights);
}

learning::StoredModel Model::store() const {
  learning::StoredModel stored{recipe, reader.encoder().snapshot().name, Json::object(),
                               learning::to_weights(learning::tensors_of(*network))};
  stored.weights.merge(encoder.changes());
  return stored;
}

Extraction Model::extract(const Document& document) const {
  // Threads inside one network would change the rounding.
  const ThreadLimit alone(1);
  const torch::NoGradGuard no_gradients;
  return network->extract(document);
}

ArgumentPairs Model::predict(const Passage& review, const Passage& rebuttal) const {
  return extract(reader.read(review, rebuttal, formats::Labelling::standard)).to_result(review, rebuttal);
}

std::unique_ptr<PairModel> open_tagger(const learning::StoredModel& stored, const Options& options,
                                       encoder::Cache cache) {
  auto tagger =
      std::make_unique<Model>(stored.recipe, learning::encoder_for(stored, options), options, cache);
  tagger->load(stored.weights);
  return tagger;
}

}  // namespace argmine::reviews::pigeon
