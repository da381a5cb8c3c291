#pragma once

#include <fmt/ranges.h>

#include <functional>
#include <map>
#include <ranges>
#include <string>

#include "learning/job.h"
#include "support/errors.h"

namespace argmine::learning {

// Where a model makes itself known, so that no task includes it. A recipe's `task` and `model` find it.
// `Entry` is a Trainer, or the task's own type of function that opens a stored model. In a library's
// models.cpp:
//
//   const learning::Registry<learning::Trainer> trainer("tree", "crf", {train, crossval});
template <typename Entry>
class Registry {
 public:
  Registry(const std::string& task, const std::string& model, Entry entry) {
    entries()[task][model] = std::move(entry);
  }

  static const Entry& find(const Recipe& recipe) {
    const auto pick = [&](const auto& known, const char* key) -> const auto& {
      const auto found = known.find(recipe.text(key));
      if (found != known.end()) return found->second;
      throw bad_input("the {} '{}' is not one of: {}", key, recipe.text(key),
                      fmt::join(std::views::keys(known), ", "));
    };
    return pick(pick(entries(), "task"), "model");
  }

 private:
  static auto& entries() {
    static std::map<std::string, std::map<std::string, Entry>> all;
    return all;
  }
};

// Both return scores, and either may be unset.
struct Trainer {
  std::function<Json(const Job&)> train;
  std::function<Json(const Job&)> crossval;
};

// These hand the job to the model that its recipe names.
Json train(const Job& job);
Json cross_validate(const Job& job);

}  // namespace argmine::learning
