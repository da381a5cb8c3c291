#include "pairs/tagging/model.h"

#include <fmt/ranges.h>

#include <ranges>

#include "pairs/baselines/baselines.h"
#include "pairs/pigeon/network.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::pairs::tagging {
namespace {

const std::map<std::string, std::shared_ptr<Network> (*)(const Parts&)> makers = {
    {"pigeon", make_pigeon},
    {"h-lstm-crf", make_h_lstm_crf},
    {"mlmc", make_mlmc},
    {"mgf", make_mgf},
    {"mrc-ape", make_mrc_ape}};

// Before anything is downloaded.
const encoder::EncoderName& checked(const learning::Recipe& recipe,
                                    const std::optional<encoder::EncoderName>& name) {
  const std::string kind = recipe.text("model");
  if (!makers.contains(kind)) {
    throw bad_input(
        "this version knows no pair model called '{}'; the setting 'model' must be one of: span-grid, {}",
        kind, fmt::join(std::views::keys(makers), ", "));
  }
  if (!name) throw bad_input("the model {} needs an encoder; set 'encoder.name'", kind);
  return *name;
}

}  // namespace

Model::Model(const learning::Recipe& recipe, const std::optional<encoder::EncoderName>& name,
             const Options& options, bool cached)
    : recipe(recipe),
      reader(recipe, checked(recipe, name), options, cached),
      encoder(recipe, reader, options) {
  Random random({static_cast<std::uint64_t>(recipe.integer("seed")), stable_hash("weights")});
  network = makers.at(recipe.text("model"))({recipe, encoder, random});
}

void Model::load(const learning::Weights& weights) {
  learning::assign_weights(*network, weights);
  encoder.add_changes(weights);
}

learning::StoredModel Model::store() const {
  learning::StoredModel stored{recipe, reader.encoder().snapshot().name, Json::object(),
                               learning::weights_of(*network)};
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

}  // namespace argmine::pairs::tagging
