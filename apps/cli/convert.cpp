// `argmine convert`
#include "tree_output.h"

namespace argmine::cli {
namespace {

struct ConvertFlags {
  std::vector<fs::path> inputs;
  formats::ReadSettings reading;
  std::string labels;
  TreeOutput output;
};

void run(ConvertFlags& flags) {
  flags.output.start(flags.inputs);
  flags.reading.labels = formats::BratLabels(flags.labels);
  for (const fs::path& path : flags.inputs) {
    formats::for_each_tree(path, flags.reading,
                           [&](const formats::AnyTree& tree) { flags.output.write(tree); });
  }
  flags.output.finish();
}

const Verb convert_verb("convert", [](CLI::App& command) {
  const auto flags = std::make_shared<ConvertFlags>();
  command.description("Write argument or discourse trees in another format, or draw them");
  command.footer("Example: argmine convert essays/ --labels backs=support -o essays.jsonl");
  add_input_flags(command, flags->inputs, flags->reading,
                  "JSON Lines, brat (.ann), Microtexts XML, rs3, rs4, folders of these, or -");
  add_brat_labels_flag(command, flags->labels);
  flags->output.add_flags(command, TreeOutput::Kinds::both);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
