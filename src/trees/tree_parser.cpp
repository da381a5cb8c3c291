#include "argmine/tree_parser.h"

#include "support/errors.h"
#include "trees/any_pipeline.h"

namespace argmine {

struct TreeParser::State {
  trees::AnyPipeline pipeline;
};

TreeParser::TreeParser(const std::string& model, const Options& options)
    : state_(in_public([&] {
        return std::make_shared<State>(
            trees::open_pipeline(model, options, discourse::WordEncoder::Cache::off));
      })) {}

ArgumentTree TreeParser::parse(const TextInput& input) const { return parse_both(input).argument; }

TextTrees TreeParser::parse_both(const TextInput& input) const {
  return std::visit([&](const auto& pipeline) { return in_public([&] { return pipeline.parse(input); }); },
                    state_->pipeline);
}

std::vector<TextTrees> TreeParser::parse_together(std::span<const TextInput> inputs) const {
  if (const auto* pipeline = std::get_if<trees::Pipeline>(&state_->pipeline))
    return in_public([&] { return pipeline->parse(inputs); });
  // The papers' parsers give their encoder a text's units, which are a batch already.
  std::vector<TextTrees> results;
  for (const TextInput& input : inputs) results.push_back(parse_both(input));
  return results;
}

const std::string& TreeParser::model() const {
  return std::visit([](const auto& pipeline) -> const std::string& { return pipeline.name; },
                    state_->pipeline);
}

}  // namespace argmine
