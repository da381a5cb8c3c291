#pragma once

#include <any>
#include <functional>
#include <string>
#include <typeinfo>

#include "learning/job.h"

namespace argmine::learning {

// All registries share one table, so that the libraries of a process cannot each have their own.
void add_entry(const std::type_info& kind, const std::string& task, const std::string& model, std::any entry);
// Where there is none, it loads libtorch's part of argmine and looks again.
const std::any& find_entry(const std::type_info& kind, const Recipe& recipe);

// Where a model makes itself known, so that no task includes it. A recipe's `task` and `model` find it.
// `Entry` is a Trainer, or the task's own type of function that opens a stored model. In a library's
// models.cpp:
//
//   const learning::Registry<learning::Trainer> trainer("tree", "crf", {train, crossval});
template <typename Entry>
class Registry {
 public:
  Registry(const std::string& task, const std::string& model, Entry entry) {
    add_entry(typeid(Entry), task, model, std::move(entry));
  }

  static const Entry& find(const Recipe& recipe) {
    return std::any_cast<const Entry&>(find_entry(typeid(Entry), recipe));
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
