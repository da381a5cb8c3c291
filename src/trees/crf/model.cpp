#include "trees/crf/model.h"

#include "learning/model_folder.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::trees {
namespace {

// A projection's entries are tiny, and float16 would lose their digits.
constexpr float axes_gain = 256;

std::vector<float> array_of(const learning::StoredModel& stored, const std::string& name,
                            std::optional<std::size_t> size = {}) {
  std::vector<float> values = learning::stored_floats(stored.weights, name);
  if (size && values.size() != *size)
    throw bad_input("the array '{}' has {} numbers, and the model needs {}", name, values.size(), *size);
  return values;
}

FeatureSpace space_of(const learning::StoredModel& stored, const std::string& name, std::size_t dense) {
  return {learning::stored_keys(stored.weights, name), dense,
          static_cast<float>(stored.recipe.number("features.word_scale"))};
}

}  // namespace

Model Model::load(const learning::StoredModel& stored) {
  Model model{stored.recipe};
  for (std::size_t source = 0; source < source_count; ++source) {
    const std::string name(source_names[source]);
    if (!stored.weights.contains(name + ".axes")) continue;
    model.projections[source] = {array_of(stored, name + ".mean"), array_of(stored, name + ".axes")};
    for (float& value : model.projections[source].axes) value /= axes_gain;
  }
  model.crf.unit_space = space_of(stored, "unit_keys", dense_unit_features(model.projections));
  model.crf.arc_space = space_of(stored, "arc_keys", likeness_features);
  model.crf.weights = array_of(stored, "crf", model.crf.weight_count());
  model.starts.weights = array_of(stored, "starts", model.crf.unit_space.size());
  model.claims.weights = array_of(stored, "claims", model.crf.unit_space.size());
  model.training_texts = learning::stored_keys(stored.weights, "training_texts");
  return model;
}

void Model::store(learning::StoredModel& stored) const {
  for (std::size_t source = 0; source < source_count; ++source) {
    if (projections[source].outputs() == 0) continue;
    const std::string name(source_names[source]);
    stored.weights[name + ".mean"] = learning::Weight::of(projections[source].mean);
    std::vector<float> axes = projections[source].axes;
    for (float& value : axes) value *= axes_gain;
    stored.weights[name + ".axes"] = learning::Weight::of(axes);
  }
  stored.weights["unit_keys"] = learning::Weight::of(crf.unit_space.keys);
  stored.weights["arc_keys"] = learning::Weight::of(crf.arc_space.keys);
  stored.weights["crf"] = learning::Weight::of(crf.weights);
  stored.weights["starts"] = learning::Weight::of(starts.weights);
  stored.weights["claims"] = learning::Weight::of(claims.weights);
  stored.weights["training_texts"] = learning::Weight::of(training_texts);
}

Key fingerprint(const std::string& text) {
  std::u32string letters = text::to_utf32(text);
  std::erase_if(letters, [](char32_t c) { return !text::is_letter_or_digit(c); });
  return stable_hash(text::to_utf8(letters));
}

}  // namespace argmine::trees
