#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/options.h"
#include "support/json.h"

namespace argmine::learning {

// The settings of one trainable model, from a TOML file. Keys are dotted: "training.epochs". A file may have
// them in any case. The key `task` says which trainer takes it; `extends = "NAME"` starts from another
// recipe.
class Recipe {
 public:
  // `name` is a shipped recipe or a file. Each override is "KEY=VALUE" for a key that the recipe has.
  // A setting that no shipped recipe has gets a notice, since nothing will read it.
  static Recipe load(const std::string& name, const std::vector<std::string>& overrides = {},
                     const Options& options = {});
  // What the same name and overrides gave in the first release, to resume its checkpoints.
  Recipe as_first_released() const;
  bool is_as_first_released() const { return first_release_; }
  // As a model's config.json stores it.
  explicit Recipe(Json settings);

  // A missing key, a value of another type or one out of range is bad input that names the key.
  std::string text(std::string_view key) const;
  bool flag(std::string_view key) const;
  int integer(std::string_view key, int lowest = 0, int highest = 1'000'000'000) const;
  double number(std::string_view key, double lowest = 0, double highest = 1e9) const;
  std::vector<int> integers(std::string_view key) const;
  bool has(std::string_view key) const;

  void set(std::string_view key, Json value);
  std::string name() const { return text("name"); }
  const Json& settings() const { return settings_; }

 private:
  const Json& at(std::string_view key) const;

  Json settings_;
  std::string source_;  // what `load` was given
  std::vector<std::string> overrides_;
  bool first_release_ = false;
};

}  // namespace argmine::learning
