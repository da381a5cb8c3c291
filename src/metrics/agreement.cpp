#include "metrics/agreement.h"

#include <algorithm>
#include <array>
#include <map>

#include "decoding/assignment.h"
#include "decoding/discourse_structure.h"
#include "support/errors.h"

namespace argmine::metrics {
namespace {

using Extent = std::pair<std::size_t, std::size_t>;

constexpr int no_match = 4;

struct Relation {
  Extent constituent;  // the satellite, or a nucleus against the later ones of its list
  Extent attachment;
  std::vector<Extent> central;
  bool multinuclear = false;
  std::array<std::string, 3> labels;  // for the constituent, the nuclearity and the relation
};

Extent top_nucleus(const DiscourseTree& tree, const decoding::Branch& branch) {
  if (!branch.node) return {branch.first, branch.last};
  const DiscourseNode& node = tree.nodes[*branch.node];
  return {node.nuclearity == Nuclearity::right ? node.split : node.first,
          node.nuclearity == Nuclearity::left ? node.split - 1 : node.last};
}

std::vector<Relation> relations_of(const DiscourseTree& tree) {
  std::vector<Relation> relations;
  for (std::size_t i = 0; i < tree.nodes.size(); ++i) {
    const DiscourseNode& node = tree.nodes[i];
    Relation relation{{node.first, node.split - 1}, {node.split, node.last}};
    if (node.nuclearity == Nuclearity::left) std::swap(relation.constituent, relation.attachment);
    relation.multinuclear = node.nuclearity == Nuclearity::both;
    for (const decoding::Branch& branch : decoding::branches_of(tree, i)) {
      if (relation.multinuclear || !branch.nucleus) relation.central.push_back(top_nucleus(tree, branch));
    }
    relation.labels = {fmt::format("{}-{}", relation.constituent.first, relation.constituent.second),
                       std::string(decoding::name_of(node.nuclearity)), node.relation};
    relations.push_back(std::move(relation));
  }
  return relations;
}

int distance(const Relation& a, const Relation& b) {
  if (a.central == b.central) return 0;
  if (a.constituent == b.constituent && a.attachment == b.attachment) return 1;
  if (a.constituent == b.attachment && a.attachment == b.constituent) return 2;
  const bool shared = std::ranges::find_first_of(a.central, b.central) != a.central.end();
  return shared && (a.multinuclear || b.multinuclear) ? 3 : no_match;
}

}  // namespace

Kappa kappa(const std::vector<std::pair<std::string, std::string>>& items) {
  std::map<std::string, std::pair<double, double>> shares;
  const double each = 1 / static_cast<double>(std::max<std::size_t>(items.size(), 1));
  double observed = 0;
  for (const auto& [first, second] : items) {
    shares[first].first += each;
    shares[second].second += each;
    if (first == second) observed += each;
  }
  if (shares.size() < 2) return {};
  double pooled = 0;
  double apart = 0;
  for (const auto& [label, share] : shares) {
    pooled += (share.first + share.second) * (share.first + share.second) / 4;
    apart += share.first * share.second;
  }
  return {(observed - pooled) / (1 - pooled), (observed - apart) / (1 - apart)};
}

TreeAgreement agreement(const DiscourseTree& a, const DiscourseTree& b) {
  if (a.units.size() != b.units.size())
    throw bad_input("one tree has {} units and the other {}", a.units.size(), b.units.size());
  const std::vector<Relation> first = relations_of(a);
  const std::vector<Relation> second = relations_of(b);
  std::vector<int> costs;
  for (const Relation& row : first) {
    for (const Relation& column : second) costs.push_back(distance(row, column));
  }
  const std::vector<std::size_t> partners = decoding::cheapest_assignment(costs, first.size());
  const auto kappa_of = [&](std::size_t aspect) {
    std::vector<std::pair<std::string, std::string>> items;
    for (std::size_t i = 0; i < first.size(); ++i) {
      const Relation& partner = second[partners[i]];
      if (distance(first[i], partner) == no_match) {
        items.emplace_back(first[i].labels[aspect], "");
        items.emplace_back("", partner.labels[aspect]);
      } else {
        items.emplace_back(first[i].labels[aspect], partner.labels[aspect]);
      }
    }
    return kappa(items);
  };
  return {kappa_of(0), kappa_of(1), kappa_of(2)};
}

}  // namespace argmine::metrics
