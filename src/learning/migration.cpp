#include "learning/migration.h"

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

// A new setting of a shipped recipe needs a row here.
const std::vector<AddedSetting>& added_settings() {
  static const std::vector<AddedSetting> all = {
      {"tree", "", "/model", "crf"},
      {"discourse", "", "/model", "span-chart"},
      {"labels", "", "/model", "bilstm"},
  };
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

std::string checkpoint_key(const Recipe& recipe) {
  Json settings = recipe.settings();
  for (const AddedSetting& added : added_settings()) {
    const Json::json_pointer path(added.path);
    if (added.concerns(recipe.settings()) && settings.value(path, Json()) == added.former_meaning)
      settings[path.parent_pointer()].erase(path.back());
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
