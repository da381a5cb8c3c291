// `argmine convert`
#include "formats/reviews/saved_threads.h"
#include "thread_output.h"
#include "tree_output.h"

namespace argmine::cli {
namespace {

struct ConvertFlags {
  std::vector<fs::path> inputs;
  formats::ReadSettings reading;
  std::string labels;
  TreeOutput output;
  ThreadOutput threads{output.stream()};
};

void convert_pairs(ConvertFlags& flags) {
  flags.threads.start(flags.inputs);
  for (const fs::path& path : flags.inputs) {
    formats::for_each_saved_thread(formats::json_records(formats::LineReader(path, flags.reading.encoding)),
                                   [&](Thread thread) { flags.threads.write(std::move(thread)); });
  }
  flags.threads.finish();
}

void run(ConvertFlags& flags) {
  if (formats::holds_pairs(flags.inputs.front(), flags.reading.encoding)) return convert_pairs(flags);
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
  command.description("Write trees, or saved or corrected pairs, in another format");
  command.footer("Example: argmine convert essays/ --labels backs=support -o essays.jsonl");
  add_input_flags(command, flags->inputs, flags->reading,
                  "JSON Lines, brat (.ann), Microtexts XML, rs3, rs4, folders of these, or -");
  add_brat_labels_flag(command, flags->labels);
  flags->output.add_flags(command, TreeOutput::Kinds::both);
  flags->threads.add_limit_flag(command);
  command.callback([flags] { run(*flags); });
});

}  // namespace
}  // namespace argmine::cli
