#pragma once

#include <map>
#include <string>
#include <string_view>

#include "argmine/argument_tree.h"

// brat's standoff format: NAME.txt, and its labels in NAME.ann.
namespace argmine::formats {

// What the labels of entities, relations and attribute values mean. Letter case does not matter.
class BratLabels {
 public:
  enum class Meaning { unknown, claim, support, attack, restatement, ignore };

  // Knows the labels of the common essay corpora. `more` adds or changes some: "backs=support,Note=ignore".
  explicit BratLabels(std::string_view more = "");

  Meaning of(std::string_view label) const;

 private:
  std::map<std::string, Meaning> meanings_;
};

// How many annotations were left out because they do not fit a tree, by cause.
using Misfits = std::map<std::string, std::size_t>;

// The root is the first entity that means `claim`, and later ones restate it; with none, it is the unit that
// most others lead to. An attribute such as "Stance Against" attaches a unit without a relation to the root.
ArgumentTree parse_brat(std::string_view annotations, const std::string& text, const BratLabels& labels,
                        Misfits& misfits);

// The .ann file for the tree's text, in the scheme of the essay corpora.
std::string to_brat(const ArgumentTree& tree);

}  // namespace argmine::formats
