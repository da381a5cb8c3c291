#include "learning/recipe.h"

#include <fmt/ranges.h>

#include <toml++/toml.h>
#include <algorithm>
#include <sstream>

#include "learning/migration.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/progress.h"
#include "support/shipped.h"
#include "support/spelling.h"
#include "text/decode.h"

namespace argmine::learning {
namespace {

// The keys of this table are not ours but the names of the user's folders.
constexpr std::string_view table_of_folders = "encoder.words.";

Json::json_pointer pointer_to(std::string_view key) {
  Json::json_pointer pointer;
  std::istringstream parts{std::string(key)};
  for (std::string part; std::getline(parts, part, '.');) pointer /= part;
  return pointer;
}

Json from_toml(const std::string& text) {
  std::ostringstream json;
  json << toml::json_formatter(toml::parse(text));
  return parse_json(json.str());
}

Json with_lower_keys(const Json& table, const std::string& prefix = "") {
  if (!table.is_object() || prefix == table_of_folders) return table;
  Json lowered = Json::object();
  for (const auto& [key, value] : table.items()) {
    const std::string lower = ascii_lower(key);
    lowered[table.contains(lower) || lowered.contains(lower) ? key : lower] =
        with_lower_keys(value, prefix + lower + ".");
  }
  return lowered;
}

// Calls `visit` with the dotted key and the value of every setting that is not a table.
template <typename Visit>
void for_each_setting(const Json& table, const Visit& visit, const std::string& prefix = "") {
  for (const auto& item : table.items()) {
    if (item.value().is_object()) {
      for_each_setting(item.value(), visit, prefix + item.key() + ".");
    } else {
      visit(prefix + item.key(), item.value());
    }
  }
}

std::string nearest_setting(const Json& settings, const std::string& key) {
  std::pair<std::size_t, std::string> nearest{SIZE_MAX, ""};
  for_each_setting(settings, [&](const std::string& known, const Json&) {
    // A whole name wins a tie with another name's last part.
    const std::string last_part = known.substr(known.rfind('.') + 1);
    nearest = std::min(
        nearest, {std::min(2 * edit_distance(key, known), 2 * edit_distance(key, last_part) + 1), known});
  });
  return nearest.second;
}

// A setting that the recipe lacks would be ignored, so a slip in its name must not pass.
const Json& existing_setting(const Json& settings, const std::string& key) {
  if (settings.contains(pointer_to(key)) && !settings.at(pointer_to(key)).is_object())
    return settings.at(pointer_to(key));
  throw bad_input("the recipe has no setting '{}'; the nearest is '{}'", key, nearest_setting(settings, key));
}

fs::path find_recipe(const std::string& name, const fs::path& beside) {
  const fs::path folder = shipped_folder() / "recipes";
  std::error_code ignored;
  if (fs::is_regular_file(beside / name, ignored)) return beside / name;
  if (fs::is_regular_file(folder / (name + ".toml"), ignored)) return folder / (name + ".toml");
  std::vector<std::string> shipped;
  for (const fs::path& path : files_under(folder, {".toml"})) shipped.push_back(path.stem().string());
  throw bad_input("{}: no such file or recipe; the shipped recipes are: {}", name, fmt::join(shipped, ", "));
}

Json read_recipe(const fs::path& path, int depth, bool first_release = false) {
  Json settings;
  try {
    settings = with_lower_keys(from_toml(text::read_text(path)));
  } catch (const toml::parse_error& error) {
    throw bad_input("{}:{}: not valid TOML: {}", path.string(), error.source().begin.line,
                    error.description());
  }
  if (!settings.contains("name")) settings["name"] = path.stem().string();
  std::error_code ignored;
  const bool shipped = fs::equivalent(path.parent_path(), shipped_folder() / "recipes", ignored);
  if (shipped && first_release) settings = first_released(path.stem().string(), std::move(settings));
  if (!settings.contains("extends")) return settings;

  return at_place(path.string(), [&] {
    if (!settings["extends"].is_string()) throw bad_input("'extends' must name a recipe");
    if (depth > 8) throw bad_input("recipes extend each other in a circle");
    const fs::path parent_path = find_recipe(settings["extends"], path.parent_path());
    Json merged = read_recipe(parent_path, depth + 1, first_release);
    settings.erase("extends");
    // Only shipped recipes may add settings: nothing would read those that a user adds.
    if (!shipped) {
      for_each_setting(settings, [&](const std::string& key, const Json&) { existing_setting(merged, key); });
    }
    merged.merge_patch(settings);
    return merged;
  });
}

// A recipe that extends none has no parent to be checked against, so all the shipped ones stand in.
void notice_unknown_settings(const fs::path& path, const Json& settings, const Options& options) {
  const fs::path folder = shipped_folder() / "recipes";
  if (std::error_code ignored; fs::equivalent(path.parent_path(), folder, ignored)) return;
  Json known = Json::object();
  for (const fs::path& shipped : files_under(folder, {".toml"})) known.merge_patch(read_recipe(shipped, 0));
  for_each_setting(settings, [&](const std::string& key, const Json&) {
    if (known.contains(pointer_to(key)) || key.starts_with(table_of_folders)) return;
    notify(options, fmt::format("{}: the setting '{}' is unknown and has no effect; the nearest is '{}'",
                                path.string(), key, nearest_setting(known, key)));
  });
}

void apply_override(Json& settings, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) throw bad_input("it must have the form KEY=VALUE");
  const std::string key = assignment.substr(0, equals);
  const std::string text = assignment.substr(equals + 1);
  const Json& old = existing_setting(settings, key);
  Json value = text;
  try {
    if (!old.is_string() || text.starts_with('"')) value = from_toml("value = " + text)["value"];
  } catch (const toml::parse_error&) {
    value = nullptr;
  }
  if (std::string_view(value.type_name()) != old.type_name())
    throw bad_input("the value must be of the type {}", old.type_name());
  settings[pointer_to(key)] = value;
}

}  // namespace

Recipe Recipe::load(const std::string& name, const std::vector<std::string>& overrides,
                    const Options& options) {
  const fs::path path = find_recipe(name, "");
  Json settings = upgrade_recipe(read_recipe(path, 0));
  notice_unknown_settings(path, settings, options);
  for (const std::string& assignment : overrides) {
    at_place("--set " + assignment, [&] { apply_override(settings, assignment); });
  }
  Recipe recipe(std::move(settings));
  recipe.source_ = name;
  recipe.overrides_ = overrides;
  return recipe;
}

Recipe Recipe::as_first_released() const {
  Recipe recipe(upgrade_recipe(read_recipe(find_recipe(source_, ""), 0, true)));
  for (const std::string& assignment : overrides_) apply_override(recipe.settings_, assignment);
  recipe.first_release_ = true;
  return recipe;
}

Recipe::Recipe(Json settings) : settings_(std::move(settings)) {}

bool Recipe::has(std::string_view key) const { return settings_.contains(pointer_to(key)); }

const Json& Recipe::at(std::string_view key) const {
  if (!has(key)) throw bad_input("the recipe lacks the setting '{}'", key);
  return settings_.at(pointer_to(key));
}

std::string Recipe::text(std::string_view key) const {
  if (!at(key).is_string()) throw bad_input("the setting '{}' must be a string", key);
  return at(key).get<std::string>();
}

bool Recipe::flag(std::string_view key) const {
  if (!at(key).is_boolean()) throw bad_input("the setting '{}' must be true or false", key);
  return at(key).get<bool>();
}

int Recipe::integer(std::string_view key, int lowest, int highest) const {
  if (!at(key).is_number_integer()) throw bad_input("the setting '{}' must be a whole number", key);
  return static_cast<int>(number(key, lowest, highest));
}

double Recipe::number(std::string_view key, double lowest, double highest) const {
  const Json& value = at(key);
  if (!value.is_number() || value.get<double>() < lowest || value.get<double>() > highest) {
    throw bad_input("the setting '{}' must be a number from {} to {}, not {}", key, lowest, highest,
                    value.dump());
  }
  return value.get<double>();
}

std::vector<int> Recipe::integers(std::string_view key) const {
  const Json& list = at(key);
  if (!list.is_array() || !std::ranges::all_of(list, &Json::is_number_integer)) {
    throw bad_input("the setting '{}' must be a list of whole numbers", key);
  }
  return list.get<std::vector<int>>();
}

void Recipe::set(std::string_view key, Json value) { settings_[pointer_to(key)] = std::move(value); }

}  // namespace argmine::learning
