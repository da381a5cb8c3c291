// `argmine paraphrase`
#include "trees/training/paraphrase.h"

#include "command.h"
#include "formats/json_lines.h"
#include "formats/trees/tree_files.h"
#include "formats/trees/tree_json.h"
#include "support/errors.h"

namespace argmine::cli {
namespace {

struct ParaphraseFlags {
  fs::path corpus;
  fs::path reference;
  std::vector<std::string> commands;
  std::string language;
  std::string labels;
  std::string encoding;
  Output output;
};

void run(ParaphraseFlags& flags) {
  flags.output.start({flags.corpus, flags.reference});
  const formats::BratLabels labels(flags.labels);
  const auto originals = formats::read_argument_trees(
      flags.corpus, {.language = flags.language, .labels = labels, .encoding = flags.encoding});
  const auto references =
      flags.reference.empty()
          ? std::vector<ArgumentTree>()
          : formats::read_argument_trees(flags.reference, {.labels = labels, .encoding = flags.encoding});
  // A translation may take hours, so references that do not fit are refused before it.
  if (!references.empty())
    at_place(display_name(flags.reference), [&] { trees::bleu(originals, references); });

  const std::vector<ArgumentTree> paraphrases = trees::paraphrase(originals, flags.commands);
  for (const ArgumentTree& tree : paraphrases) flags.output.write(formats::json_line(formats::to_json(tree)));
  flags.output.finish();
  if (!references.empty()) print_notice(fmt::format("BLEU {:.2f}", trees::bleu(paraphrases, references)));
}

const Verb paraphrase_verb("paraphrase", [](CLI::App& command) {
  const auto flags = std::make_shared<ParaphraseFlags>();
  command.description("Translate a corpus of argument trees unit by unit, to train on the result too");
  command.footer(
      "Example: argmine paraphrase essays/ --through ./en-ru.sh --through ./ru-en.sh -o more.jsonl");
  command.add_option("corpus", flags->corpus, "JSON Lines, brat or Microtexts XML, or a folder of these")
      ->required();
  command
      .add_option("--through", flags->commands,
                  "A shell command that gives a line for each line; may be repeated")
      ->type_name("COMMAND")
      ->allow_extra_args(false)
      ->required();
  command.add_option("--reference", flags->reference,
                     "The same texts in the result's language: reports BLEU");
  add_language_flag(command, flags->language);
  add_encoding_flag(command, flags->encoding);
  add_brat_labels_flag(command, flags->labels);
  flags->output.add_flags(command, {"json"});
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
