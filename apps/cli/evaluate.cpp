// `argmine evaluate`, with a verb under it for each task.
#include "command.h"
#include "discourse/training/evaluation.h"
#include "formats/reviews/pair_collection.h"
#include "reviews/training/evaluation.h"
#include "reviews/training/labels.h"
#include "reviews/training/letters.h"
#include "support/errors.h"
#include "trees/training/essay_scores.h"
#include "trees/training/evaluation.h"

namespace argmine::cli {
namespace {

struct EvaluateFlags {
  fs::path gold;
  fs::path predictions;
  std::string model;
  std::string language;
  std::string labels;
  std::string encoding;
  std::string variant = reviews::gold_variants().front();
  Options options;
  Output output;

  formats::ReadSettings reading() const {
    return {language, formats::BratLabels(labels), options,
            [](const Error& error) { report_bad_record(error.what()); }, encoding};
  }
};

Json score_pairs(const EvaluateFlags& flags) {
  const reviews::Records gold = formats::read_labelled_pairs(flags.gold, flags.encoding);
  if (flags.predictions.empty())
    return reviews::evaluate_model(PairMiner(flags.model, flags.options), gold, flags.variant);
  return reviews::evaluate_predictions(formats::read_labelled_pairs(flags.predictions, flags.encoding), gold);
}

Json score_labels(const EvaluateFlags& flags) {
  const reviews::Records gold = formats::read_labelled_pairs(flags.gold, flags.encoding);
  if (flags.predictions.empty()) return reviews::evaluate_labels(flags.model, flags.options, gold);
  return reviews::evaluate_label_predictions(formats::read_labelled_pairs(flags.predictions, flags.encoding),
                                             gold);
}

Json score_letters(const EvaluateFlags& flags) {
  if (!flags.predictions.empty())
    throw bad_input(
        "--predictions: the letters are made from the gold documents, so only a model can be scored");
  return letters::evaluate(letters::Model::load(flags.model),
                           formats::read_labelled_pairs(flags.gold, flags.encoding), flags.options);
}

Json score_trees(const EvaluateFlags& flags) {
  const auto score = [&](const auto& gold) {
    if (flags.predictions.empty())
      return trees::evaluate(*trees::open_parser(flags.model, flags.options), gold);
    const std::vector<ArgumentTree> predicted =
        formats::read_argument_trees(flags.predictions, flags.reading());
    return at_place(display_name(flags.predictions), [&] { return trees::evaluate(predicted, gold); });
  };
  if (formats::holds_spans(flags.gold, flags.encoding))
    return score(formats::read_essays(flags.gold, flags.reading()));
  return score(trees::read_corpus(
      {flags.gold}, {{flags.language.empty() ? "en" : flags.language}, false, flags.reading()}));
}

Json score_discourse(const EvaluateFlags& flags) {
  const std::vector<DiscourseTree> gold = discourse::read_test_trees(flags.gold, flags.reading());
  if (flags.predictions.empty()) {
    return discourse::evaluate(discourse::Pipeline::open(flags.model, flags.options), gold);
  }
  const std::vector<DiscourseTree> predicted = discourse::read_gold(flags.predictions, flags.reading());
  return at_place(display_name(flags.predictions), [&] { return discourse::evaluate(predicted, gold); });
}

// The flags that every task has. The result lives as long as the command.
EvaluateFlags& declare(CLI::App& command, const std::string& gold_help, Json (*score)(const EvaluateFlags&)) {
  const auto flags = std::make_shared<EvaluateFlags>();
  command.add_option("gold", flags->gold, gold_help)->required();
  CLI::Option* model = add_model_flag(command, flags->model);
  command.add_option("--predictions", flags->predictions, "Score what this file holds, in place of a model")
      ->excludes(model);
  flags->output.add_flags(command, {"text", "json"});
  add_encoding_flag(command, flags->encoding);
  add_run_flags(command, flags->options);
  command.callback([flags, score] {
    flags->output.start({flags->gold, flags->predictions});
    write_scores(flags->output, score(*flags));
  });
  return *flags;
}

const Verb evaluate_verb("evaluate", [](CLI::App& command) {
  command.description("Score a model, or a file of predictions, against gold labels")->require_subcommand(1);
  command.footer("Example: argmine evaluate pairs gold.jsonl --model lite");
});

const Verb evaluate_pairs_verb("evaluate pairs", [](CLI::App& command) {
  command.description("Score argument pairs");
  command.footer("Example: argmine evaluate pairs rr/submission/test.txt --model lite");
  EvaluateFlags& flags = declare(
      command, "Labelled documents: RR, DISAPERE, JATS, or JSON as `argmine pairs` writes it", score_pairs);
  command.add_option("--variant", flags.variant, "Rewrite the documents first, as users might bring them")
      ->check(CLI::IsMember(reviews::gold_variants()))
      ->excludes("--predictions");
});

const Verb evaluate_labels_verb("evaluate labels", [](CLI::App& command) {
  command.description("Score the labels that say what each sentence of a review and its rebuttal does");
  command.footer("Example: argmine evaluate labels disapere/dev --model lite");
  declare(command, "Labelled documents: DISAPERE, or JSON as `argmine pairs` writes it", score_labels);
});

const Verb evaluate_letters_verb("evaluate letters", [](CLI::App& command) {
  command.description("Score how response letters are split, with the documents set in several forms");
  command.footer("Example: argmine evaluate letters elife/dev");
  declare(command, "Labelled documents: JATS, RR, or JSON as `argmine pairs` writes it", score_letters);
});

const Verb evaluate_tree_verb("evaluate tree", [](CLI::App& command) {
  command.description("Score argument trees: their links, or the kinds of an essay's parts");
  command.footer("Example: argmine evaluate tree my-essays/ --labels backs=support");
  EvaluateFlags& flags = declare(
      command, "JSON Lines of trees or of spans, brat or Microtexts XML, or a folder of these", score_trees);
  add_language_flag(command, flags.language);
  add_brat_labels_flag(command, flags.labels);
});

const Verb evaluate_discourse_verb("evaluate discourse", [](CLI::App& command) {
  command.description("Score discourse trees: segmentation, and span, nuclearity, relation and Full F1");
  command.footer("Example: argmine evaluate discourse rst/gum/test --model lite");
  EvaluateFlags& flags = declare(
      command, "rs3, rs4 or JSON Lines, a folder of these, or a treebank with test/", score_discourse);
  add_language_flag(command, flags.language, "Default: detected");
});

}  // namespace
}  // namespace argmine::cli
