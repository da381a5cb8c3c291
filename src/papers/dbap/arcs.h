#pragma once

#include <optional>
#include <string>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"

// Argument trees as the biaffine parser sees them. End to end their units are discourse units, and "same-arg"
// joins those of one argument unit (the paper's section 5.4).
namespace argmine::trees::dbap {

enum class Label { claim, support, attack, same_arg };
constexpr int label_count = 4;

struct Arc {
  std::optional<std::size_t> head;
  Label label = Label::claim;
  double probability = 1;

  bool operator==(const Arc&) const = default;
};

std::vector<Arc> arcs_of(const ArgumentTree& tree);

// The same tree over discourse units. An argument unit's highest discourse unit carries its arc, and the
// others keep their discourse heads as "same-arg". An argument unit that holds most of no discourse unit
// passes its dependents on to its head. Each discourse unit must lie in an argument unit, at least in part.
std::vector<Arc> arcs_over(const std::vector<DiscourseUnit>& units, const ArgumentTree& tree);

// A unit for each arc, with "same-arg" as a support, so that the roles follow.
ArgumentTree tree_of(const std::string& text, const std::vector<DiscourseUnit>& units,
                     const std::vector<Arc>& arcs);

// Joins the neighbours that "same-arg" connects. Where another unit interrupts them, the parts stay apart,
// and support the one that carries the arc.
ArgumentTree merged_tree_of(const std::string& text, const std::vector<DiscourseUnit>& units,
                            const std::vector<Arc>& arcs);

}  // namespace argmine::trees::dbap
