#include "decoding/discourse_reduction.h"

#include <algorithm>
#include <cstdint>
#include <ranges>

#include "decoding/discourse_structure.h"

namespace argmine::decoding {
namespace {

using Place = std::optional<std::size_t>;

// Which of the spans, that are in order, shares the most with `span`.
Place largest_overlap(Span span, const std::vector<Span>& spans) {
  Place best;
  std::size_t most = 0;
  auto other = std::ranges::upper_bound(spans, span.start, {}, &Span::end);
  for (; other != spans.end() && other->start < span.end; ++other) {
    const std::size_t shared = std::min(span.end, other->end) - std::max(span.start, other->start);
    if (shared <= most) continue;
    most = shared;
    best = other - spans.begin();
  }
  return best;
}

std::vector<Place> highest_units(const DiscourseTree& tree, const std::vector<Span>& large,
                                 const std::vector<Place>& owners) {
  const std::vector<std::size_t> depths = dependency_depths(tree.units);
  std::vector<Place> highest(large.size());
  std::vector<Span> small;
  for (std::size_t unit = 0; unit < tree.units.size(); ++unit) {
    small.push_back(tree.units[unit].span);
    if (!owners[unit]) continue;
    Place& top = highest[*owners[unit]];
    if (!top || depths[unit] < depths[*top]) top = unit;
  }
  for (std::size_t i = 0; i < large.size(); ++i) {
    if (!highest[i]) highest[i] = largest_overlap(large[i], small);
  }
  return highest;
}

}  // namespace

std::vector<std::size_t> dependency_depths(const std::vector<DiscourseUnit>& units) {
  std::vector<std::size_t> depths(units.size(), SIZE_MAX);
  for (std::size_t i = 0; i < depths.size(); ++i) {
    std::vector<std::size_t> path = {i};
    while (depths[path.back()] == SIZE_MAX && units[path.back()].head)
      path.push_back(*units[path.back()].head);
    const std::size_t known = depths[path.back()] == SIZE_MAX ? 0 : depths[path.back()];
    for (std::size_t k = 0; k < path.size(); ++k) depths[path[k]] = known + path.size() - 1 - k;
  }
  return depths;
}

std::vector<Place> owners_of(const std::vector<DiscourseUnit>& small, const std::vector<Span>& large) {
  std::vector<Place> owners;
  owners.reserve(small.size());
  for (const DiscourseUnit& unit : small) owners.push_back(largest_overlap(unit.span, large));
  return owners;
}

std::vector<DiscourseUnit> reduce_arcs(const DiscourseTree& tree, const std::vector<Span>& large) {
  const std::vector<Place> owners = owners_of(tree.units, large);
  const std::vector<Place> highest = highest_units(tree, large, owners);
  std::vector<DiscourseUnit> units;
  for (std::size_t i = 0; i < large.size(); ++i) {
    DiscourseUnit& unit = units.emplace_back(large[i]);
    if (!highest[i]) continue;
    const DiscourseUnit& top = tree.units[*highest[i]];
    // A head that lies outside all the larger units passes the arc on to its own head.
    Place head = top.head;
    while (head && !owners[*head]) head = tree.units[*head].head;
    if (!head) {
      unit.relation = "root";
    } else if (owners[*head] != i) {
      unit = {large[i], owners[*head], top.relation};
    }
  }
  return units;
}

DiscourseTree reduce_tree(const DiscourseTree& tree, const std::vector<Span>& large) {
  std::vector<const DiscourseNode*> splitting(tree.units.size());
  for (const DiscourseNode& node : tree.nodes) splitting[node.split] = &node;
  const auto width = [](const DiscourseNode* node) { return node == nullptr ? 0 : node->last - node->first; };

  // Before each larger unit, the lowest node over it and the one before it.
  DiscourseTree reduced{tree.id, tree.model, tree.language, tree.text};
  std::vector<const DiscourseNode*> joints;
  std::size_t previous = 0;
  for (const Place highest : highest_units(tree, large, owners_of(tree.units, large))) {
    const std::size_t top = std::max(highest.value_or(previous), previous);
    const auto between = splitting | std::views::drop(previous + 1) | std::views::take(top - previous);
    joints.push_back(between.empty() ? nullptr : std::ranges::max(between, {}, width));
    reduced.units.push_back({large[reduced.units.size()]});
    previous = top;
  }
  for (std::vector<Span> open = {{0, large.size()}}; !open.empty();) {
    const auto [first, end] = open.back();
    open.pop_back();
    if (end - first < 2) continue;
    const std::size_t split = std::ranges::max(std::views::iota(first + 1, end), {},
                                               [&](std::size_t i) { return width(joints[i]); });
    const DiscourseNode* joint = joints[split];
    reduced.nodes.push_back({first, split, end - 1, joint == nullptr ? Nuclearity::both : joint->nuclearity,
                             joint == nullptr ? "same-unit" : joint->relation});
    open.insert(open.end(), {{first, split}, {split, end}});
  }
  complete(reduced);
  return reduced;
}

}  // namespace argmine::decoding
