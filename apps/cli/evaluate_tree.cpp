// `argmine evaluate tree`, and the task behind `argmine train` and `argmine crossval` for tree models.
#include "command.h"
#include "support/errors.h"
#include "trees/evaluation.h"
#include "trees/jobs.h"

namespace argmine::cli {
namespace {

struct EvaluateTreeFlags {
  fs::path gold;
  fs::path predictions;
  std::string model;
  std::string language;
  std::string labels;
  Options options;
  Output output;
};

void run(EvaluateTreeFlags& flags) {
  flags.output.start({flags.gold, flags.predictions});
  const formats::ReadSettings reading{flags.language, formats::BratLabels(flags.labels), flags.options,
                                      [](const Error& error) { report_bad_record(error.what()); }};
  const trees::Corpus gold =
      trees::read_corpus({flags.gold}, {{flags.language.empty() ? "en" : flags.language}, false, reading});
  if (flags.predictions.empty()) {
    const auto pipeline = trees::open_pipeline(flags.model, flags.options, discourse::WordEncoder::Cache::on);
    write_scores(flags.output,
                 std::visit([&](const auto& held) { return trees::evaluate(held, gold); }, pipeline));
    return;
  }
  const std::vector<ArgumentTree> predicted = formats::read_argument_trees(flags.predictions, reading);
  write_scores(flags.output,
               at_place(display_name(flags.predictions), [&] { return trees::evaluate(predicted, gold); }));
}

const Verb verb("evaluate tree", [](CLI::App& command) {
  const auto flags = std::make_shared<EvaluateTreeFlags>();
  command.description("Score argument trees: central claim, role, function, attachment, UAS and LAS");
  command.footer("Example: argmine evaluate tree my-essays/ --labels backs=support");
  command.add_option("gold", flags->gold, "JSON Lines, brat or Microtexts XML, or a folder of these")
      ->required();
  CLI::Option* model = add_model_flag(command, flags->model);
  command.add_option("--predictions", flags->predictions, "Score these trees in place of a model's")
      ->excludes(model);
  command.add_option("--language", flags->language, "For a corpus in two languages")
      ->check(CLI::IsMember({"en", "ru"}));
  command.add_option("--labels", flags->labels,
                     "What brat labels mean: LABEL=claim|support|attack|restatement|ignore,...");
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, {"text", "json"});
  command.callback([flags] { run(*flags); });
});

const Task task("tree", trees::train_any, trees::crossval_any);

}  // namespace
}  // namespace argmine::cli
