#pragma once

#include "argmine/tree_parser.h"
#include "encoder/encoder.h"

namespace argmine::learning {
struct StoredModel;
}

namespace argmine::trees {

// What every tree model is to its callers. Several threads may parse at once.
class Parser {
 public:
  Parser(std::string name, Options options) : name(std::move(name)), options(std::move(options)) {}
  virtual ~Parser() = default;

  virtual std::vector<TextTrees> parse(std::span<const TextInput> inputs) const = 0;
  // False too where the model does not know its training texts.
  virtual bool learned_from(const std::string& /*text*/) const { return false; }

  std::string name;
  Options options;
};

// Each kind of tree model registers one.
using OpenParser = std::unique_ptr<Parser> (*)(const learning::StoredModel&, const Options&, encoder::Cache);

// `name` is "lite", "base", a folder, or empty for the default.
std::unique_ptr<Parser> open_parser(const std::string& name, const Options& options,
                                    encoder::Cache cache = encoder::Cache::off);

}  // namespace argmine::trees
