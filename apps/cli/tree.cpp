// `argmine tree`
#include "argmine/tree_parser.h"
#include "tree_output.h"

namespace argmine::cli {
namespace {

struct TreeFlags {
  std::vector<fs::path> inputs;
  formats::ReadSettings reading;
  std::string model;
  Options options;
  TreeOutput output;
};

void run(TreeFlags& flags) {
  flags.output.start(flags.inputs);
  require_inputs(flags.inputs);
  const TreeParser parser(flags.model, flags.options);
  batches::BatchProgress progress(flags.output.stream().log(), flags.inputs, parser.model(), "clear_claim");
  const auto parse = [&](std::span<const TextInput> run) {
    std::vector<report::ShownText> texts;
    for (TextTrees& trees : parser.parse_together(run))
      texts.push_back({std::move(trees.argument), std::move(trees.discourse)});
    return texts;
  };
  parse_all(flags.inputs, flags.reading, progress, flags.options.threads, parse, flags.output);
}

const Verb tree_verb("tree", [](CLI::App& command) {
  const auto flags = std::make_shared<TreeFlags>();
  command.description("Show a text's central claim, and what supports and attacks it");
  command.footer("Example: argmine tree essay.txt -o essay.html");
  add_input_flags(command, flags->inputs, flags->reading,
                  "Text, Word, LaTeX, PDF, JSON Lines, CSV, TSV, .xlsx, Microtexts XML, folders of these, or "
                  "- for standard input");
  add_column_flags(command, flags->reading.columns, formats::TableReader::Holds::texts);
  add_model_flag(command, flags->model);
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, TreeOutput::Kinds::argument);
  flags->output.stream().add_resume_flag(command);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
