#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "decoding/cky.h"
#include "discourse/features.h"

// From span scores to a binary tree, in time that grows with the text and no faster.
namespace argmine::discourse {

// The most units that one chart holds.
constexpr std::size_t window_units = 256;

using FencePair = std::pair<std::size_t, std::size_t>;

// The spans worth a score among the items between `fences`, as places in that list: short ones wherever they
// lie, and long ones that keep between two major fences or run from one to another. They always allow a tree.
std::vector<FencePair> candidate_spans(const UnitLayout& layout, const std::vector<std::size_t>& fences);

using SpanScorer = std::function<std::vector<float>(const std::vector<FencePair>&)>;

// The tree with the most expected right spans. Each paragraph is a subtree if `whole_paragraphs` is set. A
// longer stretch than a window is cut at its strongest breaks, and its parts become the items of a further
// chart.
std::vector<decoding::Bracket> bracket_units(const UnitLayout& layout, bool whole_paragraphs,
                                             const SpanScorer& score);

}  // namespace argmine::discourse
