#include "learning/migration.h"
#include "formats/safetensors.h"
#include "support/errors.h"

#include <fmt/format.h>

namespace argmine::learning {
namespace {

struct AddedSetting {
  std::string_view task;
  std::string_view model;  // empty for any
  std::string path;
  Json former_meaning;

  bool concerns(const Json& settings) const {
    return settings.is_object() && settings.value("task", Json()) == task &&
           (model.empty() || settings.value("model", Json()) == model);
  }
};

// What tagging-common.toml has gained, with the values that mean what it meant.
const Json tagging_additions = {{"matcher", ""},
                                {"reading", {{"outline", false}}},
                                {"training", {{"beta2", 0.999}, {"journal_sentences", 0}}},
                                {"decoding", {{"choose", false}}}};

std::vector<AddedSetting> with_taggers(std::vector<AddedSetting> all) {
  const Json flat = tagging_additions.flatten();
  for (const char* model : {"pigeon", "h-lstm-crf", "mlmc", "mgf", "mrc-ape"}) {
    for (const auto& [path, value] : flat.items()) all.push_back({"pairs", model, path, value});
  }
  return all;
}

// A new setting of a shipped recipe needs a row here.
const std::vector<AddedSetting>& added_settings() {
  static const std::vector<AddedSetting> all = with_taggers({
      {"tree", "", "/model", "crf"},
      {"tree", "biaffine", "/coefficients/root", true},
      {"discourse", "", "/model", "span-chart"},
      {"labels", "", "/model", "bilstm"},
      {"labels", "", "/encoder/vectors_from_last", true},
      {"labels", "", "/data/invented", 0},
      {"labels", "", "/decoding/explained", 0.5},
      {"pairs", "span-grid", "/matcher", ""},
      {"pairs", "span-grid", "/network/paragraphs", false},
      {"pairs", "span-grid", "/network/only_content", true},
      {"pairs", "span-grid", "/data/misleading", 0},
      {"pairs", "span-grid", "/data/misleading_share", 0},
      {"pairs", "span-grid", "/loss/mismatch", 0},
      {"pairs", "span-grid", "/decoding/mismatch", 1},
      {"pairs", "span-grid", "/decoding/guess", 1},
      {"pairs", "span-grid", "/decoding/numbered_request", 1},
      {"pairs", "pigeon", "/graph/probe", ""},
      {"pairs", "mgf", "/graph/probe", ""},
      {"pairs", "pigeon", "/pair_tagger/cosines", false},
      {"pairs", "mgf", "/pair_tagger/cosines", false},
      {"pairs", "pigeon", "/decoding/eagerness", 0},
      {"pairs", "mgf", "/decoding/eagerness", 0},
      {"pairs", "h-lstm-crf", "/decoding/cell", 0.5},
      {"pairs", "mlmc", "/decoding/cell", 0.5},
      {"pairs", "mlmc", "/loss/attention", 0},
  });
  return all;
}

}  // namespace

Json upgrade_recipe(Json settings) {
  for (const AddedSetting& added : added_settings()) {
    const Json::json_pointer path(added.path);
    if (added.concerns(settings) && !settings.contains(path)) settings[path] = added.former_meaning;
  }
  return settings;
}

Json first_released(const std::string& name, Json settings) {
  // A shipped recipe whose value changes needs a row here.
  static const std::map<std::string, Json> former_values = {
      {"pairs-lite",
       {{"members", 4}, {"decoding", {{"lone", 0.35}, {"answered", 0.7}, {"unanswered", 0.4}}}}},
      {"pairs-base", {{"matcher", ""}}},
      {"tagging-common",
       {{"network", {{"width", 64}, {"dropout", 0.2}, {"input_dropout", 0.3}}},
        {"training", {{"epochs", 5}, {"finishing_epochs", 2}, {"averaging", 0.0}}}}},
      {"pigeon", {{"graph", {{"probe", ""}}}, {"pair_tagger", {{"cosines", false}}}}},
      {"pigeon-paper", {{"training", {{"beta2", 0.999}}}}},
      {"mgf", {{"pair_tagger", {{"edges", true}}}, {"decoding", {{"pairs", "marginals"}}}}},
      {"mlmc", {{"loss", {{"pairs", 0.5}, {"attention", 0}}}}},
      {"mrc-ape", {{"network", {{"window", 320}}}, {"decoding", {{"least", 0.3}}}}},
  };
  for (const AddedSetting& added : added_settings()) {
    // Some recipes named their model even then.
    if (added.concerns(settings) && added.path != "/model")
      settings[Json::json_pointer(added.path)] = added.former_meaning;
  }
  if (name == "tagging-common") {
    settings.merge_patch(tagging_additions);
    settings.erase("decoding");  // A checkpoint's key depends on where the table stands.
  }
  if (former_values.contains(name)) settings.merge_patch(former_values.at(name));
  return settings;
}

bool has_first_release_checkpoint(const std::filesystem::path& output) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(output / "argmine-checkpoints", ignored)) {
    try {
      if (entry.path().extension() == ".safetensors")
        return !formats::SafetensorsFile(entry.path()).metadata().contains("recipes");
    } catch (const Error&) {
      return false;  // Training names the damage when it comes to the file.
    }
  }
  return false;
}

std::string checkpoint_key(const Recipe& recipe) {
  Json settings = recipe.settings();
  for (const AddedSetting& added : added_settings()) {
    const Json::json_pointer path(added.path);
    if (added.concerns(recipe.settings()) && settings.value(path, Json()) == added.former_meaning)
      settings[path.parent_pointer()].erase(path.back());
  }
  for (const char* table : {"data", "decoding"}) {
    if (settings.value(table, Json()) == Json::object()) settings.erase(table);
  }
  return settings.dump();
}

std::map<std::string, std::string> unversioned_checkpoint_names(const std::vector<std::string>& trained) {
  std::map<std::string, std::string> names;
  for (std::size_t i = 0; i < trained.size(); ++i) {
    names["weights." + trained[i]] = "network." + trained[i];
    names["mean." + trained[i]] = fmt::format("mean.{}", i);
    names["square." + trained[i]] = fmt::format("square.{}", i);
  }
  return names;
}

}  // namespace argmine::learning
