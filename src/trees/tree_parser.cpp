#include "argmine/tree_parser.h"

#include "trees/parsing.h"
#include "trees/pipeline.h"

namespace argmine {

struct TreeParser::State {
  trees::Pipeline pipeline;
};

TreeParser::TreeParser(const std::string& model, const Options& options)
    : state_(std::make_shared<State>(
          trees::Pipeline::open(model, options, discourse::WordEncoder::Cache::off))) {}

ArgumentTree TreeParser::parse(const TextInput& input) const { return parse_both(input).argument; }

TextTrees TreeParser::parse_both(const TextInput& input) const {
  const auto& [name, model, reader, options] = state_->pipeline;
  trees::Prepared text = reader.prepare(input);
  discourse::notice_language(text.reading, input.id, options);
  TextTrees both{trees::parse(model, reader, text), std::move(text.analysis.tree)};
  both.argument.id = both.discourse.id = input.id;
  both.argument.model = name;
  return both;
}

const std::string& TreeParser::model() const { return state_->pipeline.name; }

}  // namespace argmine
