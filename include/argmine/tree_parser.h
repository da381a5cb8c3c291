#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/options.h"
#include "argmine/text_input.h"

namespace argmine {

struct TextTrees {
  ArgumentTree argument;
  DiscourseTree discourse;
};

// Finds the argument tree of an English or Russian text. Several threads may share one parser.
//
//   const TreeParser parser("lite");
//   const ArgumentTree tree = parser.parse({.text = "We should cycle to work. It keeps us fit."});
class TreeParser {
 public:
  // `model` is "lite", "base" or a folder. Empty is `base`, or `lite` where base's encoder cannot be had.
  explicit TreeParser(const std::string& model = "", const Options& options = {});

  // Throws Error for an empty or oversized text.
  ArgumentTree parse(const TextInput& input) const;
  // Also returns the discourse tree that the argument tree was built on, at no further cost.
  TextTrees parse_both(const TextInput& input) const;
  // Encodes the texts in one pass, which is faster for short ones. Each result is the same as from
  // parse_both.
  std::vector<TextTrees> parse_together(std::span<const TextInput> inputs) const;

  const std::string& model() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace argmine
