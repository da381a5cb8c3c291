// `argmine train` and `argmine crossval`: both hand a recipe to the task that it names.
#include "command.h"
#include "learning/registry.h"

namespace argmine::cli {
namespace {

struct JobFlags {
  std::string recipe;
  std::vector<std::string> overrides;
  learning::Job job{learning::Recipe(Json::object())};
  Output output;
};

void add_job_flags(CLI::App& command, JobFlags& flags) {
  command.add_option("recipe", flags.recipe, "A shipped recipe's name, or a TOML file")->required();
  command.add_option("--data", flags.job.data, "Labelled files, or a corpus's folder")->required();
  command.add_option("--set", flags.overrides, "Change a setting of the recipe; one --set for each")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  add_language_flag(command, flags.job.language);
  add_encoding_flag(command, flags.job.encoding);
  command.add_flag("--force", flags.job.force,
                   "Replace a README.md or config.json that training did not write");
  add_run_flags(command, flags.job.options);
}

const learning::Job& job_of(JobFlags& flags) {
  flags.job.recipe = learning::Recipe::load(flags.recipe, flags.overrides, flags.job.options);
  return flags.job;
}

const Verb train("train", [](CLI::App& command) {
  const auto flags = std::make_shared<JobFlags>();
  command.description("Train a model from a recipe; run it again to resume after an interruption");
  command.footer("Example: argmine train pairs-lite --data labelled.jsonl --from lite -o my-model");
  add_job_flags(command, *flags);
  command.add_option("--dev", flags->job.dev, "Held-out labelled files, scored after each epoch");
  command.add_option("--from", flags->job.start_from, "Start from this model: lite, base or a folder");
  command.add_option("-o,--output", flags->job.output, "The folder for the model")->required();
  flags->output.add_format_flag(command, {"text", "json"});
  command.callback([flags] { write_scores(flags->output, learning::train(job_of(*flags))); });
});

const Verb crossval("crossval", [](CLI::App& command) {
  const auto flags = std::make_shared<JobFlags>();
  command.description("Score a recipe by cross-validation");
  command.footer("Example: argmine crossval pairs-lite --data rr/submission --set training.epochs=3");
  add_job_flags(command, *flags);
  flags->output.add_flags(command, {"text", "json"});
  command.callback([flags] {
    flags->output.start(flags->job.data);
    write_scores(flags->output, learning::cross_validate(job_of(*flags)));
  });
});

}  // namespace
}  // namespace argmine::cli
