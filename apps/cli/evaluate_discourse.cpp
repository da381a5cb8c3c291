// `argmine evaluate discourse`, and the task behind `argmine train discourse-*`.
#include "command.h"
#include "discourse/evaluation.h"
#include "discourse/training.h"
#include "support/errors.h"

namespace argmine::cli {
namespace {

struct EvaluateDiscourseFlags {
  fs::path gold;
  fs::path predictions;
  std::string model;
  formats::ReadSettings reading;
  Options options;
  Output output;
};

void run(EvaluateDiscourseFlags& flags) {
  flags.output.start({flags.gold, flags.predictions});
  flags.reading.on_bad_record = [](const Error& error) { report_bad_record(error.what()); };
  const std::vector<DiscourseTree> gold = discourse::read_test_trees(flags.gold, flags.reading);
  if (flags.predictions.empty()) {
    const auto pipeline =
        discourse::Pipeline::open(flags.model, flags.options, discourse::WordEncoder::Cache::on);
    write_scores(flags.output, discourse::evaluate(pipeline, gold));
    return;
  }
  const std::vector<DiscourseTree> predicted = discourse::read_gold(flags.predictions, flags.reading);
  write_scores(flags.output, at_place(display_name(flags.predictions),
                                      [&] { return discourse::evaluate(predicted, gold); }));
}

const Verb verb("evaluate discourse", [](CLI::App& command) {
  const auto flags = std::make_shared<EvaluateDiscourseFlags>();
  command.description("Score discourse trees: segmentation, and span, nuclearity, relation and Full F1");
  command.footer("Example: argmine evaluate discourse rst/gum/test --model lite");
  command
      .add_option("gold", flags->gold, "rs3, rs4 or JSON Lines, a folder of these, or a treebank with test/")
      ->required();
  CLI::Option* model = add_model_flag(command, flags->model);
  command.add_option("--predictions", flags->predictions, "Score these trees in place of a model's")
      ->excludes(model);
  command.add_option("--language", flags->reading.language, "Default: detected")
      ->check(CLI::IsMember({"en", "ru"}));
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, {"text", "json"});
  command.callback([flags] { run(*flags); });
});

const Task task("discourse", discourse::train, nullptr);

}  // namespace
}  // namespace argmine::cli
