#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "argmine/discourse_tree.h"

// What follows from a discourse tree's nodes.
namespace argmine::decoding {

// "NS", "SN" or "NN", and back. Another name is bad input.
std::string_view name_of(Nuclearity nuclearity);
Nuclearity nuclearity_named(std::string_view name);

// Puts the nodes in order and fills in their splits from their extents; then gives each unit its head and
// relation. A node's head is its nucleus's, the leftmost of several, and the other children's heads attach
// to it. Nodes that are not a binary tree over the units are bad input.
void complete(DiscourseTree& tree);

// A child of a node in the form that people draw, where a multinuclear node has any number of children.
struct Branch {
  std::size_t first = 0;
  std::size_t last = 0;
  std::optional<std::size_t> node;  // empty for a single unit
  bool nucleus = true;
};

// Whether a node's right child only continues its list of nuclei: binary trees hold such lists as chains.
bool continues_list(const DiscourseTree& tree, std::size_t parent);
std::vector<Branch> branches_of(const DiscourseTree& tree, std::size_t node);
Branch top_branch(const DiscourseTree& tree);

// The coarse class that parsers are trained and scored on: "adversative" for GUM's "adversative-concession",
// and "cause" for the Russian treebank's "cause", "effect" and "cause-effect".
std::string relation_class(std::string_view relation);

}  // namespace argmine::decoding
