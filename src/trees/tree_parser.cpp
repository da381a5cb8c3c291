#include "argmine/tree_parser.h"

#include "support/errors.h"
#include "trees/parser.h"

namespace argmine {

struct TreeParser::State {
  std::unique_ptr<trees::Parser> parser;
};

TreeParser::TreeParser(const std::string& model, const Options& options)
    : state_(in_public([&] { return std::make_shared<State>(trees::open_parser(model, options)); })) {}

ArgumentTree TreeParser::parse(const TextInput& input) const { return parse_both(input).argument; }

TextTrees TreeParser::parse_both(const TextInput& input) const {
  return std::move(parse_together(std::span(&input, 1)).front());
}

std::vector<TextTrees> TreeParser::parse_together(std::span<const TextInput> inputs) const {
  return in_public([&] { return state_->parser->parse(inputs); });
}

const std::string& TreeParser::model() const { return state_->parser->name; }

}  // namespace argmine
