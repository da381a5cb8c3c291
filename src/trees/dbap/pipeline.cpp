#include "trees/dbap/pipeline.h"

#include "decoding/discourse_reduction.h"
#include "formats/unit_text.h"
#include "support/parallel.h"

namespace argmine::trees::dbap {

TextTrees Pipeline::parse(const TextInput& input) const {
  check_unit_count(input.units.size());
  // As in training, the discourse parser finds its own units, and its tree is reduced to the model's.
  TextInput running = input;
  running.units.clear();
  if (!input.units.empty()) discourse::read(input);  // checks the units
  Prepared text = reader.prepare(running);
  discourse::notice_language(text.reading, input.id, options);
  DiscourseTree& discourse = text.analysis.tree;

  std::vector<Span> units = input.units;
  if (units.empty()) {
    running.language = text.reading.language == "ru" ? "ru" : "en";  // The notice has been given.
    units =
        segmenter ? formats::input_of(segmenter->parse(running)).units : formats::input_of(discourse).units;
    check_unit_count(units.size());
  }
  Example example{input.text, decoding::reduce_arcs(discourse, units)};
  encoder.encode({&example, 1});
  const ThreadLimit limit(example.pieces.empty() ? 1 : thread_count(options.threads));
  ArgumentTree tree = merged_tree_of(input.text, example.units, model.parse(example, input.units.empty()));
  tree.id = discourse.id = input.id;
  tree.model = name;
  tree.left_out = text.left_out;
  formats::list_left_out(tree);
  tree.language = text.reading.language;
  return {std::move(tree), std::move(discourse)};
}

}  // namespace argmine::trees::dbap
