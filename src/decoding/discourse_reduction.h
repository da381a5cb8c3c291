#pragma once

#include <vector>

#include "argmine/discourse_tree.h"

// A discourse tree over larger units than its own, such as argument units. A discourse unit belongs to the
// larger unit that holds most of it, and a larger unit stands where its highest discourse unit does. One that
// is left with none, because a discourse unit straddles it, borrows that unit.
namespace argmine::decoding {

// The number of arcs from each unit to the root.
std::vector<std::size_t> dependency_depths(const std::vector<DiscourseUnit>& units);

// For each discourse unit, the larger unit that holds most of it, if any holds some.
std::vector<std::optional<std::size_t>> owners_of(const std::vector<DiscourseUnit>& small,
                                                  const std::vector<Span>& large);

// Each larger unit with the arc of its highest discourse unit. The arcs need not form a tree, and a unit
// without one has neither a head nor a relation.
std::vector<DiscourseUnit> reduce_arcs(const DiscourseTree& tree, const std::vector<Span>& large);

// The binary tree that joins the highest discourse units. Two that share one are joined as "same-unit".
DiscourseTree reduce_tree(const DiscourseTree& tree, const std::vector<Span>& large);

}  // namespace argmine::decoding
