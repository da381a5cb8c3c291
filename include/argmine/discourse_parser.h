#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "argmine/discourse_tree.h"
#include "argmine/options.h"
#include "argmine/text_input.h"

namespace argmine {

// Finds the RST tree of an English or Russian text. Several threads may share one parser.
//
//   const DiscourseParser parser("lite");
//   const DiscourseTree tree = parser.parse({.text = "The match was off because it rained."});
class DiscourseParser {
 public:
  // `model` is "lite", "base" or a folder. Empty is `base`, or `lite` where base's encoder cannot be had.
  explicit DiscourseParser(const std::string& model = "", const Options& options = {});

  // `relations` names one of the model's sets of relations: "gum" or "rrt" in the shipped models. Empty takes
  // the set that most of the language's training text had. Throws Error for an empty or oversized text.
  DiscourseTree parse(const TextInput& input, const std::string& relations = "") const;
  // Encodes the texts in one pass, which is faster for short ones. Each result is the same as from parse.
  std::vector<DiscourseTree> parse_together(std::span<const TextInput> inputs,
                                            const std::string& relations = "") const;

  const std::string& model() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace argmine
