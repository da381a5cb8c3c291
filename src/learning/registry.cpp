#include "learning/registry.h"

#include "learning/migration.h"
#include "learning/own_files.h"

namespace argmine::learning {
namespace {

const Trainer& trainer_of(const Job& job) {
  return at_place(job.recipe.name(), [&]() -> const Trainer& { return Registry<Trainer>::find(job.recipe); });
}

}  // namespace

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
