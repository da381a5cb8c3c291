#include "trees/pipeline.h"

#include "learning/model_folder.h"
#include "support/errors.h"
#include "trees/any_pipeline.h"
#include "trees/dbap/discourse_source.h"
#include "trees/jobs.h"
#include "trees/parsing.h"

namespace argmine::trees {
namespace {

using Cache = discourse::WordEncoder::Cache;

Pipeline open_crf(const learning::StoredModel& stored, const Options& options, Cache cache) {
  Pipeline pipeline{stored.name, Model::load(stored),
                    Reader(stored.recipe, learning::encoder_for(stored, options), options, cache), options};
  if (stored.details.at("discourse_checksum") != pipeline.reader.discourse_checksum()) {
    throw bad_input(
        "the discourse model '{}' has changed since this model was trained on it; train this one again",
        stored.recipe.text("discourse.model"));
  }
  return pipeline;
}

dbap::Pipeline open_biaffine(const learning::StoredModel& stored, const Options& options, Cache cache) {
  const auto name = learning::encoder_for(stored, options);
  if (!name) throw bad_input("config.json is damaged: it names no encoder");
  const dbap::UnitEncoder encoder(stored.recipe, *name, options, cache);
  dbap::Pipeline pipeline{stored.name,
                          encoder,
                          dbap::Model::load(stored, encoder.snapshot(), options),
                          dbap::discourse_reader(stored.recipe.text("discourse.model"), options, cache),
                          std::nullopt,
                          options};
  if (!stored.recipe.flag("data.end_to_end")) pipeline.segmenter.emplace("lite");
  return pipeline;
}

}  // namespace

AnyPipeline open_pipeline(const std::string& name, const Options& options, Cache cache) {
  std::optional<AnyPipeline> pipeline;
  learning::open_model("tree", name, options, [&](const learning::StoredModel& stored) {
    if (kind_of(stored.recipe) == ModelKind::biaffine) {
      pipeline.emplace(open_biaffine(stored, options, cache));
    } else {
      pipeline.emplace(open_crf(stored, options, cache));
    }
  });
  return std::move(*pipeline);
}

TextTrees Pipeline::parse(const TextInput& input) const {
  return std::move(parse(std::span(&input, 1)).front());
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
                               encoder(),
                               {{"discourse_checksum", reader.discourse_checksum()}}};
  model.store(stored);
  learning::save_model(folder, stored, card);
}

std::optional<encoder::EncoderName> Pipeline::encoder() const {
  const encoder::Encoder* encoder = reader.encoder().encoder();
  return encoder != nullptr ? std::optional(encoder->name()) : std::nullopt;
}

std::optional<encoder::EncoderName> encoder_named_by(const learning::Job& job) {
  return learning::encoder_for(job.recipe, job.options);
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

Reader reader_for(const learning::Job& job) {
  const auto encoder = job.recipe.has("encoder.layers") ? encoder_named_by(job) : std::nullopt;
  return {job.recipe, encoder, job.options, discourse::WordEncoder::Cache::on};
}

}  // namespace argmine::trees
