#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "argmine/options.h"
#include "encoder/encoder.h"
#include "learning/encoder_choice.h"
#include "learning/recipe.h"
#include "learning/weights.h"

namespace argmine::learning {

// A model as its folder holds it: config.json, weights.safetensors and README.md, the model card.
struct StoredModel {
  Recipe recipe;
  std::optional<encoder::EncoderName> encoder;
  Json details;  // whatever else the task keeps in config.json, such as labels and thresholds
  Weights weights;
  std::string name;    // what results call it: "lite", "base", or the folder as given
  std::string digest;  // stands for its weights; empty until it has been stored and loaded
};

// Float32 weights are stored as float16. A kill at any moment leaves a folder that opens as the old model,
// opens as the new one, or is refused; never a silent mix.
void save_model(const std::filesystem::path& folder, const StoredModel& model, const std::string& card);

// `model` is "lite", "base" or a folder; `task` is "pairs", "tree" or "discourse".
StoredModel load_model(const std::string& task, const std::string& model);

// Loads `model` and hands it to `open`, whose errors get the model's name. An empty `model` is the default:
// `base`, or with a notice `lite` where base's encoder is unavailable.
void open_model(const std::string& task, const std::string& model, const Options& options,
                const std::function<void(const StoredModel&)>& open);

// The model's encoder, unless the options name another.
std::optional<encoder::EncoderName> encoder_for(const StoredModel& model, const Options& options);

}  // namespace argmine::learning
