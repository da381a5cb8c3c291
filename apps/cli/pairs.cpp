// `argmine pairs`, `argmine evaluate pairs`, and the task's training.
#include "argmine/pairs.h"

#include "command.h"
#include "formats/pair_collection.h"
#include "formats/pairs_json.h"
#include "pairs/evaluation.h"
#include "pairs/jobs.h"
#include "report/pairs.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "text/arguments.h"
#include "text/decode.h"

namespace argmine::cli {
namespace {

struct PairFlags {
  std::vector<fs::path> inputs;
  std::string model;
  Options options;
  Output output;
};

Passage read_passage(const fs::path& path, std::string_view name) {
  Passage passage = Passage::from_text(text::read_text(path));
  at_place(display_name(path), [&] { text::check_passage(passage, name); });
  return passage;
}

void write(Output& output, const ArgumentPairs& result, bool first) {
  if (output.format() == "json") {
    output.write(formats::json_line(formats::to_json(result)));
  } else {
    output.write((first ? "" : "\n\n") + report::pairs_text(result, {output.width(), output.colour()}));
  }
}

void mine_two_files(PairFlags& flags) {
  const fs::path& review = flags.inputs[0];
  if (review == "-" && flags.inputs[1] == "-")
    throw bad_input("only one of the review and the rebuttal can come from standard input");
  const Exchange exchange{flags.output.format() == "json" ? review.stem().string() : "",
                          read_passage(review, "review"), read_passage(flags.inputs[1], "rebuttal")};
  write(flags.output, PairMiner(flags.model, flags.options).mine(exchange), true);
}

// Fills a batch, and reports the bad records on the way. An empty batch is the end.
std::vector<Exchange> next_batch(formats::PairCollection& collection, std::size_t size) {
  std::vector<Exchange> batch;
  while (batch.size() < size) {
    try {
      const auto record = collection.next();
      if (!record) break;
      batch.push_back(record->exchange());
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::bad_input) throw;
      report_bad_record(error.what());
    }
  }
  return batch;
}

void mine_collection(PairFlags& flags) {
  formats::PairCollection collection(flags.inputs[0]);
  const PairMiner miner(flags.model, flags.options);
  // Large enough that cores seldom wait for a batch's last document.
  const std::size_t size = 32 * static_cast<std::size_t>(thread_count(flags.options.threads));
  bool first = true;
  for (auto batch = next_batch(collection, size); !batch.empty(); batch = next_batch(collection, size)) {
    for (const ArgumentPairs& result : miner.mine(batch))
      write(flags.output, result, std::exchange(first, false));
  }
}

const Verb pairs_verb("pairs", [](CLI::App& command) {
  const auto flags = std::make_shared<PairFlags>();
  command.description("Pair a review's points with the rebuttal's replies, and find the unanswered ones");
  command.footer(
      "Examples:\n  argmine pairs review.txt rebuttal.txt\n  argmine pairs reviews.jsonl -o pairs.jsonl");
  command
      .add_option("inputs", flags->inputs,
                  "A review and a rebuttal as text files; or one collection: JSON Lines, RR, DISAPERE or a "
                  "folder. - is standard input")
      ->required()
      ->expected(1, 2);
  add_model_flag(command, flags->model);
  flags->output.add_flags(command, {"text", "json"});
  add_run_flags(command, flags->options);
  command.callback([flags] {
    flags->output.start(flags->inputs);
    if (flags->inputs.size() == 2) {
      mine_two_files(*flags);
    } else {
      mine_collection(*flags);
    }
    flags->output.finish();
  });
});

const Verb evaluate_verb("evaluate pairs", [](CLI::App& command) {
  struct Flags : PairFlags {
    fs::path gold;
    fs::path predictions;
    std::string variant = pairs::gold_variants().front();
  };
  const auto flags = std::make_shared<Flags>();
  command.description("Score argument pairs");
  command.footer("Example: argmine evaluate pairs rr/submission/test.txt --model lite");
  command
      .add_option("gold", flags->gold,
                  "Labelled documents: RR, DISAPERE, or JSON as `argmine pairs` writes it")
      ->required();
  CLI::Option* model = add_model_flag(command, flags->model);
  CLI::Option* variant =
      command
          .add_option("--variant", flags->variant, "Rewrite the documents first, as users might bring them")
          ->check(CLI::IsMember(pairs::gold_variants()));
  command.add_option("--predictions", flags->predictions, "Score this file's pairs in place of a model's")
      ->excludes(model)
      ->excludes(variant);
  flags->output.add_flags(command, {"text", "json"});
  add_run_flags(command, flags->options);
  command.callback([flags] {
    flags->output.start({flags->gold, flags->predictions});
    const pairs::Records gold = formats::read_labelled_pairs(flags->gold);
    write_scores(flags->output,
                 flags->predictions.empty()
                     ? pairs::evaluate_model(PairMiner(flags->model, flags->options), gold, flags->variant)
                     : pairs::evaluate_predictions(formats::read_labelled_pairs(flags->predictions), gold));
  });
});

const Task task("pairs", pairs::train, pairs::cross_validate);

}  // namespace
}  // namespace argmine::cli
