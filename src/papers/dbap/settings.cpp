#include "papers/dbap/settings.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "support/errors.h"

namespace argmine::trees::dbap {
namespace {

// `names` are in the order of the enumeration.
template <typename Enum>
Enum choice(const learning::Recipe& recipe, std::string_view key,
            const std::vector<std::string_view>& names) {
  const std::string name = recipe.text(key);
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw bad_input("the setting '{}' must be one of {}, not '{}'", key, fmt::join(names, ", "), name);
  return static_cast<Enum>(found - names.begin());
}

}  // namespace

Settings::Settings(const learning::Recipe& recipe)
    : tuning(choice<Tuning>(recipe, "encoder.tuning", {"frozen", "lora", "whole"})),
      pooling(choice<Pooling>(recipe, "encoder.pooling", {"cls", "mean", "mean-in-text"})),
      coefficients(choice<Coefficients>(recipe, "coefficients.kind",
                                        {"none", "adjacency", "relations", "both-directions"})),
      end_to_end(recipe.flag("data.end_to_end")) {
  if (tuning != Tuning::frozen && pooling == Pooling::mean_in_text)
    throw bad_input("a tuned encoder reads each unit alone; set encoder.pooling to cls or mean");
  if (recipe.integers("encoder.layers").empty())
    throw bad_input("the setting 'encoder.layers' names no layer");
}

}  // namespace argmine::trees::dbap
