#include "learning/registry.h"

#include <fmt/ranges.h>

#include <map>
#include <mutex>
#include <ranges>

#include "learning/migration.h"
#include "learning/own_files.h"
#include "support/errors.h"
#include "support/shipped.h"

namespace argmine::learning {
namespace {

using Tasks = std::map<std::string, std::map<std::string, std::any>>;

// Models register while libtorch is loaded, and a server may be opening another meanwhile.
std::mutex entries_mutex;

Tasks& entries_of(const std::type_info& kind) {
  static std::map<std::string, Tasks> all;
  return all[kind.name()];
}

const std::any& pick_entry(const std::type_info& kind, const Recipe& recipe) {
  const auto pick = [&](const auto& known, const char* key) -> const auto& {
    const auto found = known.find(recipe.text(key));
    if (found != known.end()) return found->second;
    throw bad_input("the {} '{}' is not one of: {}", key, recipe.text(key),
                    fmt::join(std::views::keys(known), ", "));
  };
  const std::lock_guard lock(entries_mutex);
  return pick(pick(entries_of(kind), "task"), "model");
}

const Trainer& trainer_of(const Job& job) {
  load_torch_part("training");
  return at_place(job.recipe.name(), [&]() -> const Trainer& { return Registry<Trainer>::find(job.recipe); });
}

}  // namespace

void add_entry(const std::type_info& kind, const std::string& task, const std::string& model,
               std::any entry) {
  const std::lock_guard lock(entries_mutex);
  entries_of(kind)[task][model] = std::move(entry);
}

const std::any& find_entry(const std::type_info& kind, const Recipe& recipe) {
  try {
    return pick_entry(kind, recipe);
  } catch (const Error&) {
    load_torch_part(fmt::format("the model '{}'", recipe.text("model")));
    return pick_entry(kind, recipe);
  }
}

Json train(const Job& job) {
  const Trainer& trainer = trainer_of(job);
  if (!trainer.train)
    throw bad_input("{}: this is a baseline for `argmine crossval`, and makes no model folder",
                    job.recipe.name());
  protect_own_files(job.output, job);
  if (!has_first_release_checkpoint(job.output)) return trainer.train(job);
  Job resumed = job;
  resumed.recipe = job.recipe.as_first_released();
  return trainer.train(resumed);
}

Json cross_validate(const Job& job) {
  const Trainer& trainer = trainer_of(job);
  if (!trainer.crossval)
    throw bad_input("{}: this task has no cross-validation; use `argmine evaluate`", job.recipe.name());
  return trainer.crossval(job);
}

}  // namespace argmine::learning
