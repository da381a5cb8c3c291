#include "decoding/discourse_structure.h"

#include <algorithm>
#include <utility>

#include "support/errors.h"
#include "support/spelling.h"

namespace argmine::decoding {
namespace {

// With the nodes in order, a side of k units takes up k - 1 places.
std::size_t right_child(const DiscourseTree& tree, std::size_t node) {
  return node + tree.nodes[node].split - tree.nodes[node].first;
}

void find_splits(DiscourseTree& tree) {
  std::vector<DiscourseNode>& nodes = tree.nodes;
  if (tree.units.empty()) throw bad_input("the tree has no units");
  if (nodes.size() + 1 != tree.units.size()) {
    throw bad_input("a binary tree over {} units has {} nodes, not {}", tree.units.size(),
                    tree.units.size() - 1, nodes.size());
  }
  std::ranges::sort(nodes, [](const DiscourseNode& a, const DiscourseNode& b) {
    return std::pair(a.first, b.last) < std::pair(b.first, a.last);
  });
  std::vector<std::pair<std::size_t, std::size_t>> expected = {{0, tree.units.size() - 1}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    DiscourseNode& node = nodes[i];
    const bool nested = i + 1 < nodes.size() && nodes[i + 1].first == node.first;
    node.split = nested ? nodes[i + 1].last + 1 : node.first + 1;
    if (expected.empty() || expected.back() != std::pair(node.first, node.last) || node.split > node.last) {
      throw bad_input("the node over units {} to {} does not fit into one binary tree", node.first,
                      node.last);
    }
    expected.pop_back();
    if (node.split < node.last) expected.emplace_back(node.split, node.last);
    if (nested) expected.emplace_back(node.first, node.split - 1);
  }
}

void attach_units(DiscourseTree& tree) {
  std::vector<std::size_t> heads(tree.nodes.size());
  const auto side_heads = [&](std::size_t i) {
    const DiscourseNode& node = tree.nodes[i];
    return std::pair(node.split - node.first > 1 ? heads[i + 1] : node.first,
                     node.split < node.last ? heads[right_child(tree, i)] : node.last);
  };
  for (std::size_t i = heads.size(); i-- > 0;) {
    const auto [left, right] = side_heads(i);
    heads[i] = tree.nodes[i].nuclearity == Nuclearity::right ? right : left;
  }
  // Every later member of a list attaches to the first, not to the one before it.
  std::vector<std::size_t> targets = heads;
  for (DiscourseUnit& unit : tree.units) unit = {unit.span, std::nullopt, "root"};
  for (std::size_t i = 0; i < heads.size(); ++i) {
    const auto [left, right] = side_heads(i);
    DiscourseUnit& dependent = tree.units[heads[i] == left ? right : left];
    dependent.head = targets[i];
    dependent.relation = tree.nodes[i].relation;
    if (continues_list(tree, i)) targets[right_child(tree, i)] = targets[i];
  }
}

Branch branch(std::size_t first, std::size_t last, std::size_t node, bool nucleus) {
  return {first, last, first < last ? std::optional(node) : std::nullopt, nucleus};
}

}  // namespace

std::string_view name_of(Nuclearity nuclearity) {
  return nuclearity == Nuclearity::left ? "NS" : nuclearity == Nuclearity::right ? "SN" : "NN";
}

Nuclearity nuclearity_named(std::string_view name) {
  for (const Nuclearity nuclearity : {Nuclearity::left, Nuclearity::right, Nuclearity::both}) {
    if (name == name_of(nuclearity)) return nuclearity;
  }
  throw bad_input("the nuclearity '{}' is not NS, SN or NN", name);
}

void complete(DiscourseTree& tree) {
  find_splits(tree);
  attach_units(tree);
}

bool continues_list(const DiscourseTree& tree, std::size_t parent) {
  const DiscourseNode& node = tree.nodes[parent];
  if (node.nuclearity != Nuclearity::both || node.split == node.last) return false;
  const DiscourseNode& child = tree.nodes[right_child(tree, parent)];
  return child.nuclearity == Nuclearity::both && child.relation == node.relation;
}

std::vector<Branch> branches_of(const DiscourseTree& tree, std::size_t node) {
  std::vector<Branch> branches;
  for (;; node = right_child(tree, node)) {
    const DiscourseNode& at = tree.nodes[node];
    branches.push_back(branch(at.first, at.split - 1, node + 1, at.nuclearity != Nuclearity::right));
    if (continues_list(tree, node)) continue;
    branches.push_back(branch(at.split, at.last, right_child(tree, node), at.nuclearity != Nuclearity::left));
    return branches;
  }
}

Branch top_branch(const DiscourseTree& tree) { return branch(0, tree.units.size() - 1, 0, true); }

std::string relation_class(std::string_view relation) {
  std::string name = ascii_lower(relation);
  if (name == "same-unit") return name;
  name = name.substr(0, name.find('-', 1));
  return name == "effect" ? "cause" : name == "interpretation" ? "evaluation" : name;
}

}  // namespace argmine::decoding
