// `argmine agreement`
#include "papers/dbap/analysis/agreement.h"

#include "command.h"
#include "support/errors.h"

namespace argmine::cli {
namespace {

struct AgreementFlags {
  std::vector<fs::path> versions;
  trees::dbap::DiscourseSource source{"auto", "base"};
  std::string language;
  std::string labels;
  std::string encoding;
  Options options;
  Output output;
};

Json measure(const AgreementFlags& flags) {
  if (flags.versions.size() == 1 || (flags.versions.empty() && flags.source.data.empty()))
    throw bad_input("give two versions of the discourse trees, or --data with texts and their paraphrases");
  trees::CorpusChoice choice{
      {flags.language.empty() ? "en" : flags.language},
      true,
      {flags.language, formats::BratLabels(flags.labels), flags.options, {}, flags.encoding}};
  if (flags.versions.empty())
    return trees::paraphrase_agreement(trees::read_corpus(flags.source.data, choice), flags.source,
                                       flags.options);

  std::vector<DiscourseTree> first =
      formats::read_discourse_trees(flags.versions[0], {.encoding = flags.encoding});
  std::vector<DiscourseTree> second =
      formats::read_discourse_trees(flags.versions[1], {.encoding = flags.encoding});
  if (flags.source.data.empty()) return trees::tree_agreement(first, second);
  if (flags.language.empty()) choice.languages = {"en", "ru"};
  const trees::Corpus corpus = trees::read_corpus(flags.source.data, choice);
  return trees::tree_agreement(trees::reduce_to_arguments(std::move(first), corpus),
                               trees::reduce_to_arguments(std::move(second), corpus));
}

const Verb agreement_verb("agreement", [](CLI::App& command) {
  const auto flags = std::make_shared<AgreementFlags>();
  command.description(
      "Kappa between two versions of discourse trees: constituents, nuclearity and relations");
  command.footer("Examples: argmine agreement first/ second/\n          argmine agreement --data microtexts");
  CLI::Option* versions =
      command
          .add_option("versions", flags->versions, "Two files or folders of discourse trees, paired by name")
          ->expected(0, 2);
  command.add_option(
      "--data", flags->source.data,
      "Argument trees, to whose units the discourse trees are reduced. Without two versions, each "
      "text is compared with its paraphrase");
  command.add_option("--trees", flags->source.trees, "For --data alone: auto, predicted, own or a folder")
      ->excludes(versions);
  command
      .add_option("--model", flags->source.model, "The discourse model for own trees: lite, base or a folder")
      ->excludes(versions);
  add_language_flag(command, flags->language);
  add_encoding_flag(command, flags->encoding);
  add_brat_labels_flag(command, flags->labels);
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, {"text", "json"});
  command.callback([flags] {
    std::vector<fs::path> inputs = flags->versions;
    inputs.insert(inputs.end(), flags->source.data.begin(), flags->source.data.end());
    flags->output.start(inputs);
    write_scores(flags->output, measure(*flags));
  });
});

}  // namespace
}  // namespace argmine::cli
