// `argmine discourse`
#include "argmine/discourse_parser.h"
#include "tree_output.h"

namespace argmine::cli {
namespace {

struct DiscourseFlags {
  std::vector<fs::path> inputs;
  formats::ReadSettings reading;
  std::string model;
  std::string relations;
  Options options;
  TreeOutput output;
};

void run(DiscourseFlags& flags) {
  flags.output.start(flags.inputs);
  require_inputs(flags.inputs);
  const DiscourseParser parser(flags.model, flags.options);
  batches::BatchProgress progress(flags.output.stream().log(), flags.inputs, parser.model(), "nodes");
  const auto parse = [&](std::span<const TextInput> run) {
    std::vector<report::ShownText> texts;
    for (DiscourseTree& tree : parser.parse_together(run, flags.relations))
      texts.push_back({std::nullopt, std::move(tree)});
    return texts;
  };
  parse_all(flags.inputs, flags.reading, progress, flags.options.threads, parse, flags.output);
}

const Verb discourse_verb("discourse", [](CLI::App& command) {
  const auto flags = std::make_shared<DiscourseFlags>();
  command.description("Show a text's rhetorical structure (RST): its clauses, and how they relate");
  command.footer("Example: argmine discourse essay.txt -o essay.rs3");
  add_input_flags(command, flags->inputs, flags->reading,
                  "Text, JSON Lines, CSV, TSV, .xlsx, rs3, folders of these, or - for standard input");
  add_column_flags(command, flags->reading.columns, formats::TableReader::Holds::texts);
  add_model_flag(command, flags->model);
  command.add_option("--relations", flags->relations,
                     "Whose relations to use: gum or rrt (default: gum for English, rrt for Russian)");
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, TreeOutput::Kinds::discourse);
  flags->output.stream().add_resume_flag(command);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
