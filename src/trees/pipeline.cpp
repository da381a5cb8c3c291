#include "trees/pipeline.h"

#include "learning/model_folder.h"
#include "support/errors.h"

namespace argmine::trees {

Pipeline Pipeline::open(const std::string& name, const Options& options,
                        discourse::WordEncoder::Cache cache) {
  std::optional<Pipeline> pipeline;
  learning::open_model("tree", name, options, [&](const learning::StoredModel& stored) {
    pipeline = {stored.name, Model::load(stored),
                Reader(stored.recipe, learning::encoder_for(stored, options), options, cache), options};
    if (stored.details.at("discourse_checksum") != pipeline->reader.discourse_checksum()) {
      throw bad_input(
          "the discourse model '{}' has changed since this model was trained on it; train this one again",
          stored.recipe.text("discourse.model"));
    }
  });
  return std::move(*pipeline);
}

void Pipeline::save(const std::filesystem::path& folder, const std::string& card) const {
  learning::StoredModel stored{
      model.recipe, encoder(), {{"discourse_checksum", reader.discourse_checksum()}}};
  if (const std::string discourse = model.recipe.text("discourse.model");
      discourse != "lite" && discourse != "base") {
    stored.recipe.set("discourse.model", std::filesystem::absolute(discourse).string());
  }
  model.store(stored);
  learning::save_model(folder, stored, card);
}

std::optional<encoder::EncoderName> Pipeline::encoder() const {
  const encoder::Encoder* encoder = reader.encoder().encoder();
  return encoder != nullptr ? std::optional(encoder->name()) : std::nullopt;
}

Reader reader_for(const learning::Job& job) {
  const auto encoder =
      job.recipe.has("encoder.layers") ? learning::encoder_for(job.recipe, job.options) : std::nullopt;
  return {job.recipe, encoder, job.options, discourse::WordEncoder::Cache::on};
}

}  // namespace argmine::trees
