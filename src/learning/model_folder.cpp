#include "learning/model_folder.h"

#include <algorithm>
#include <cmath>

#include "encoder/devices.h"
#include "learning/migration.h"
#include "learning/own_files.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/mapping.h"
#include "support/progress.h"
#include "support/random.h"
#include "support/shipped.h"
#include "text/decode.h"

namespace argmine::learning {
namespace {

constexpr int model_format = 1;

// config.json holds these two, so that damaged weights, or another model's, are refused. The first release
// knows only the checksum, which takes twenty times as long.
std::string digest(const formats::SafetensorsFile& file) {
  std::uint64_t hash = 0;
  for (const auto& [name, array] : file.arrays()) hash = quick_hash(array.bytes, quick_hash(name, hash));
  return fmt::format("{:016x}", hash);
}

std::string checksum(const formats::SafetensorsFile& file) {
  std::uint64_t hash = stable_hash("");
  for (const auto& [name, array] : file.arrays()) hash = stable_hash(array.bytes, stable_hash(name, hash));
  return fmt::format("{:016x}", hash);
}

bool is_tuned(const std::string& array) { return array.starts_with(encoder::tuned_prefix); }

// A model is written here whole before it replaces the folder's old one, which a full disk must not spoil.
fs::path staging_of(const fs::path& folder) { return folder / ".saving"; }

// config.json is staged last and moved last. Without it, what is staged is dropped.
void finish_saving(const fs::path& folder) {
  const fs::path staging = staging_of(folder);
  std::error_code error;
  for (const char* name : {"weights.safetensors", "README.md", "config.json"}) {
    if (!fs::exists(staging / "config.json", error) || !fs::exists(staging / name, error)) continue;
    fs::rename(staging / name, folder / name, error);
    if (error) throw failure("{}: cannot write: {}", (folder / name).string(), error.message());
  }
  fs::remove_all(staging, error);
}

// After a kill between two moves, the config.json that belongs to the weights is still staged.
fs::path config_of(const fs::path& folder) {
  const fs::path staging = staging_of(folder);
  std::error_code ignored;
  const bool half_moved =
      fs::exists(staging / "config.json", ignored) && !fs::exists(staging / "weights.safetensors", ignored);
  return (half_moved ? staging : folder) / "config.json";
}

fs::path folder_of(const std::string& task, const std::string& model) {
  const bool tier = model == "lite" || model == "base";
  const fs::path folder = tier ? shipped_folder() / "models" / (task + "-" + model) : fs::path(model);
  std::error_code ignored;
  // A shipped model also answers to the name that `argmine models` lists.
  for (const fs::path& place : {folder, shipped_folder() / "models" / folder}) {
    if (fs::is_directory(place, ignored)) return place;
  }
  // The plain wheel has a paper's recipe, but leaves its model to the extra.
  if (!tier && fs::exists(shipped_folder() / "recipes" / (model + ".toml"), ignored))
    load_torch_part(fmt::format("the model '{}'", model));
  throw bad_input("{}: no such model; give lite, base or a model's folder", folder.string());
}

StoredModel read_config(const Json& config, const std::string& task) {
  const Json* format = find_member(config, "format");
  if (format == nullptr || !format->is_number_integer())
    throw bad_input("not an argmine model: it has no \"format\"");
  if (*format != model_format) {
    throw bad_input("the model has format {}, and this version reads format {}; upgrade argmine",
                    format->dump(), model_format);
  }
  try {
    const auto stored_task = config.at("task").get<std::string>();
    if (stored_task != task) throw bad_input("this is a model for `{}`, not for `{}`", stored_task, task);
    StoredModel model{Recipe(upgrade_recipe(config.at("recipe"))), std::nullopt, config.at("details")};
    if (const Json* encoder = find_member(config, "encoder")) {
      model.encoder = {encoder->at("name").get<std::string>(), encoder->at("commit").get<std::string>()};
    }
    return model;
  } catch (const Json::exception& error) {
    throw bad_input("damaged: {}", error.what());
  }
}

}  // namespace

void save_model(const fs::path& folder, const StoredModel& model, const std::string& card) {
  Weights halves = model.weights;
  for (auto& [name, weight] : halves) {
    if (weight.dtype != "F32") continue;
    weight = weight.as_float16();
    if (!std::ranges::all_of(stored_floats(halves, name), [](float value) { return std::isfinite(value); }))
      throw failure("training diverged: '{}' does not fit float16", name);
  }
  if (model.encoder && model.encoder->tuned) {
    for (const auto& entry : weights_in(*model.encoder->tuned)) {
      if (is_tuned(entry.first)) halves.insert(entry);
    }
  }
  make_folder(folder);
  finish_saving(folder);
  const fs::path staging = staging_of(folder);
  make_folder(staging);
  save_weights(staging / "weights.safetensors", halves);
  const formats::SafetensorsFile written(staging / "weights.safetensors");
  const Json config = {
      {"format", model_format},
      {"task", model.recipe.text("task")},
      {"encoder",
       model.encoder ? Json{{"name", model.encoder->name}, {"commit", model.encoder->commit}} : Json()},
      {"checksum", checksum(written)},
      {"digest", digest(written)},
      {"card_checksum", card_checksum(card)},
      {"recipe", model.recipe.settings()},
      {"details", model.details}};
  write_atomically(staging / "README.md", card);
  write_atomically(staging / "config.json", config.dump(2) + "\n");
  finish_saving(folder);
}

StoredModel load_model(const std::string& task, const std::string& model) {
  const fs::path folder = folder_of(task, model);
  const fs::path config_path = config_of(folder);
  const fs::path weights_path = folder / "weights.safetensors";
  const std::string config_text = text::read_text(config_path);
  const Json config = at_place(config_path.string(), [&] { return parse_json(config_text); });
  StoredModel stored = at_place(config_path.string(), [&] { return read_config(config, task); });

  const formats::SafetensorsFile file(weights_path);
  stored.digest = digest(file);
  const Json *quick = find_member(config, "digest"), *slow = find_member(config, "checksum");
  if (quick != nullptr ? *quick != stored.digest : slow != nullptr && *slow != checksum(file)) {
    throw bad_input("{}: damaged: its checksum differs from the one in config.json", weights_path.string());
  }
  stored.weights = weights_in(file);
  // The encoder reads its tuned layers from the mapping.
  if (std::erase_if(stored.weights, [](const auto& entry) { return is_tuned(entry.first); }) > 0 &&
      stored.encoder)
    stored.encoder->tuned = std::make_shared<formats::SafetensorsFile>(file);
  stored.name = model;
  return stored;
}

void open_model(const std::string& task, const std::string& model, const Options& options,
                const std::function<void(const StoredModel&)>& open) {
  encoder::check_device(options.device);
  const auto open_named = [&](const std::string& name) {
    const StoredModel stored = load_model(task, name);
    at_place("model " + name, [&] {
      try {
        open(stored);
      } catch (const Json::exception& error) {
        throw bad_input("config.json is damaged: {}", error.what());
      }
    });
  };
  try {
    open_named(model.empty() ? "base" : model);
  } catch (const Error& error) {
    if (!model.empty() || !options.encoder.empty() || error.kind() != Error::Kind::unavailable) throw;
    notify(options, fmt::format("using the lite model in place of the {}", error.what()));
    open_named("lite");
  }
}

std::optional<encoder::EncoderName> encoder_for(const StoredModel& model, const Options& options) {
  if (!model.encoder || options.encoder.empty() || options.encoder == model.encoder->name)
    return model.encoder;
  return encoder::EncoderName{options.encoder, ""};
}

}  // namespace argmine::learning
