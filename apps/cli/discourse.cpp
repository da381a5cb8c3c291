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
  for (const fs::path& path : flags.inputs) {
    formats::for_each_text(path, flags.reading, [&](const TextInput& input) {
      flags.output.write(parser.parse(input, flags.relations));
    });
  }
  flags.output.finish();
}

const Verb verb("discourse", [](CLI::App& command) {
  const auto flags = std::make_shared<DiscourseFlags>();
  command.description("Show a text's rhetorical structure (RST): its clauses, and how they relate");
  command.footer("Example: argmine discourse essay.txt -o essay.rs3");
  add_input_flags(command, flags->inputs, flags->reading,
                  "Text, JSON Lines, rs3, folders of these, or - for standard input");
  add_model_flag(command, flags->model);
  command.add_option("--relations", flags->relations,
                     "Whose relations to use: gum or rrt (default: gum for English, rrt for Russian)");
  add_run_flags(command, flags->options);
  flags->output.add_flags(command, TreeOutput::Kinds::discourse);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
