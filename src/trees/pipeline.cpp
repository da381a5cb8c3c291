#include "trees/pipeline.h"

#include "learning/model_folder.h"
#include "learning/registry.h"
#include "support/errors.h"
#include "trees/essay/parsing.h"

namespace argmine::trees {

std::unique_ptr<Parser> open_parser(const std::string& name, const Options& options, encoder::Cache cache) {
  std::unique_ptr<Parser> parser;
  learning::open_model("tree", name, options, [&](const learning::StoredModel& stored) {
    parser = learning::Registry<OpenParser>::find(stored.recipe)(stored, options, cache);
  });
  return parser;
}

std::unique_ptr<Parser> Pipeline::open(const learning::StoredModel& stored, const Options& options,
                                       encoder::Cache cache) {
  auto pipeline = std::make_unique<Pipeline>(
      stored.name, Model::load(stored),
      Reader(stored.recipe, learning::encoder_for(stored, options), options, cache), options);
  if (stored.details.at("discourse_checksum") != pipeline->reader.discourse_checksum()) {
    throw bad_input(
        "the discourse model '{}' has changed since this model was trained on it; train this one again",
        stored.recipe.text("discourse.model"));
  }
  return pipeline;
}

std::vector<TextTrees> Pipeline::parse(std::span<const TextInput> inputs) const {
  std::vector<TextTrees> results;
  for (Prepared& text : reader.prepare(inputs)) {
    const std::string& id = inputs[results.size()].id;
    discourse::notice_language(text.reading, id, options);
    TextTrees both{trees::parse(model, reader, text), std::move(text.analysis.tree)};
    both.argument.id = both.discourse.id = id;
    both.argument.model = name;
    results.push_back(std::move(both));
  }
  return results;
}

void Pipeline::save(const std::filesystem::path& folder, const std::string& card) const {
  learning::StoredModel stored{with_discourse_anchored(model.recipe),
                               reader.encoder().name(),
                               {{"discourse_checksum", reader.discourse_checksum()}}};
  model.store(stored);
  learning::save_model(folder, stored, card);
}

learning::Recipe with_discourse_anchored(learning::Recipe recipe) {
  const std::string name = recipe.text("discourse.model");
  at_place("discourse.model", [&] { learning::load_model("discourse", name); });
  // Any other name is that of a shipped model.
  if (std::error_code ignored;
      name != "lite" && name != "base" && std::filesystem::is_directory(name, ignored))
    recipe.set("discourse.model", std::filesystem::absolute(name).string());
  return recipe;
}

}  // namespace argmine::trees
