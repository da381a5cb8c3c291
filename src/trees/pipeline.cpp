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

namespace {

std::unique_ptr<Parser> open_pipeline(const learning::StoredModel& stored, const Options& options,
                                      encoder::Cache cache, std::optional<Tagger> tagger) {
  auto pipeline = std::make_unique<Pipeline>(
      stored.name, Model::load(stored),
      Reader(stored.recipe, learning::encoder_for(stored, options), options, cache, std::move(tagger)),
      options);
  if (!pipeline->reader.has_discourse_of(stored.details)) {
    throw bad_input(
        "the discourse model '{}' has changed since this model was trained on it; train this one again",
        stored.recipe.text("discourse.model"));
  }
  return pipeline;
}

}  // namespace

std::unique_ptr<Parser> Pipeline::open(const learning::StoredModel& stored, const Options& options,
                                       encoder::Cache cache) {
  return open_pipeline(stored, options, cache, std::nullopt);
}

std::unique_ptr<Parser> Pipeline::open_essay_model(const learning::StoredModel& stored,
                                                   const Options& options, encoder::Cache cache) {
  learning::StoredModel tree = tree_model_for(stored.recipe);
  tree.name = stored.name;
  return open_pipeline(tree, options, cache, Tagger(stored));
}

learning::StoredModel tree_model_for(const learning::Recipe& essay_recipe) {
  return at_place("tree.model", [&] {
    learning::StoredModel tree = learning::load_model("tree", essay_recipe.text("tree.model"));
    if (tree.recipe.text("model") != "crf") throw bad_input("{}: this is not a tree CRF", tree.name);
    return tree;
  });
}

std::vector<TextTrees> Pipeline::parse(std::span<const TextInput> inputs) const {
  std::vector<TextTrees> results;
  for (Prepared& text : reader.prepare(inputs)) {
    const std::string& id = inputs[results.size()].id;
    discourse::notice_language(text.reading, id, options);
    TextTrees both{trees::parse(model, reader, text), std::move(text.analysis.tree)};
    both.argument.id = both.discourse.id = id;
    both.argument.fields = both.discourse.fields = inputs[results.size()].fields;
    both.argument.model = name;
    results.push_back(std::move(both));
  }
  return results;
}

void Pipeline::save(const std::filesystem::path& folder, const std::string& card) const {
  learning::StoredModel stored{anchored(model.recipe, "discourse"), reader.encoder().name(),
                               reader.discourse_marks()};
  model.store(stored);
  learning::save_model(folder, stored, card);
}

learning::Recipe anchored(learning::Recipe recipe, const std::string& task) {
  const std::string setting = task + ".model";
  const std::string name = recipe.text(setting);
  at_place(setting, [&] { learning::load_model(task, name); });
  // Any other name is that of a shipped model.
  if (std::error_code ignored;
      name != "lite" && name != "base" && std::filesystem::is_directory(name, ignored))
    recipe.set(setting, std::filesystem::absolute(name).string());
  return recipe;
}

}  // namespace argmine::trees
