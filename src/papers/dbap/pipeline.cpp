#include "papers/dbap/pipeline.h"

#include "decoding/discourse_reduction.h"
#include "formats/trees/unit_text.h"
#include "learning/model_folder.h"
#include "papers/dbap/discourse_source.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace argmine::trees::dbap {

namespace {

encoder::EncoderName stored_encoder(const learning::StoredModel& stored, const Options& options) {
  if (auto name = learning::encoder_for(stored, options)) return *name;
  throw bad_input("config.json is damaged: it names no encoder");
}

}  // namespace

Pipeline::Pipeline(const learning::StoredModel& stored, const Options& options, encoder::Cache cache)
    : Parser(stored.name, options),
      encoder_(stored.recipe, stored_encoder(stored, options), options, cache),
      model_(Model::load(stored, encoder_.snapshot(), options)),
      reader_(discourse_reader(stored.recipe.text("discourse.model"), options, cache)) {
  if (!stored.recipe.flag("data.end_to_end")) segmenter_.emplace("lite");
}

// A text's units are a batch already.
std::vector<TextTrees> Pipeline::parse(std::span<const TextInput> inputs) const {
  std::vector<TextTrees> results;
  for (const TextInput& input : inputs) results.push_back(parse_one(input));
  return results;
}

TextTrees Pipeline::parse_one(const TextInput& input) const {
  check_unit_count(input.units.size());
  // As in training, the discourse parser finds its own units, and its tree is reduced to the model's.
  TextInput running = input;
  running.units.clear();
  if (!input.units.empty()) discourse::read(input);  // checks the units
  Prepared text = reader_.prepare(running);
  discourse::notice_language(text.reading, input.id, options);
  DiscourseTree& discourse = text.analysis.tree;

  std::vector<Span> units = input.units;
  if (units.empty()) {
    running.language = text.reading.language == "ru" ? "ru" : "en";  // The notice has been given.
    units =
        segmenter_ ? formats::input_of(segmenter_->parse(running)).units : formats::input_of(discourse).units;
    check_unit_count(units.size());
  }
  Example example{input.text, decoding::reduce_arcs(discourse, units)};
  encoder_.encode({&example, 1});
  const ThreadLimit limit(example.pieces.empty() ? 1 : thread_count(options.threads));
  ArgumentTree tree = merged_tree_of(input.text, example.units, model_.parse(example, input.units.empty()));
  tree.id = discourse.id = input.id;
  tree.model = name;
  tree.left_out = text.left_out;
  formats::list_left_out(tree);
  tree.language = text.reading.language;
  return {std::move(tree), std::move(discourse)};
}

}  // namespace argmine::trees::dbap
