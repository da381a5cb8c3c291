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
  for (const fs::path& path : flags.inputs) {
    formats::for_each_text(path, flags.reading, [&](const TextInput& input) {
      TextTrees trees = parser.parse_both(input);
      flags.output.write({std::move(trees.argument), std::move(trees.discourse)});
    });
  }
  flags.output.finish();
}

const Verb verb("tree", [](CLI::App& command) {
  const auto flags = std::make_shared<TreeFlags>();
  command.description("Show a text's central claim, and what supports and attacks it");
  command.footer("Example: argmine tree essay.txt -o essay.html");
  add_input_flags(
      command, flags->inputs, flags->reading,
      "Text, Word, LaTeX, PDF, JSON Lines, Microtexts XML, folders of these, or - for standard input");
  add_model_flag(command, flags->model);
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, TreeOutput::Kinds::argument);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
