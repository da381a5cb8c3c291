#include "papers/dbap/arcs.h"

#include <algorithm>

#include "decoding/argument_structure.h"
#include "decoding/discourse_reduction.h"
#include "formats/trees/unit_text.h"
#include "support/errors.h"

namespace argmine::trees::dbap {
namespace {

Label label_of(const ArgumentUnit& unit) {
  return !unit.head ? Label::claim : unit.function == Function::attack ? Label::attack : Label::support;
}

}  // namespace

std::vector<Arc> arcs_of(const ArgumentTree& tree) {
  std::vector<Arc> arcs;
  arcs.reserve(tree.units.size());
  for (const ArgumentUnit& unit : tree.units) arcs.push_back({unit.head, label_of(unit)});
  return arcs;
}

std::vector<Arc> arcs_over(const std::vector<DiscourseUnit>& units, const ArgumentTree& tree) {
  const auto owners = decoding::owners_of(units, formats::input_of(tree).units);
  const std::vector<std::size_t> depths = decoding::dependency_depths(units);
  std::vector<std::optional<std::size_t>> carriers(tree.units.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (!owners[i]) continue;
    std::optional<std::size_t>& carrier = carriers[*owners[i]];
    if (!carrier || depths[i] < depths[*carrier]) carrier = i;
  }

  std::vector<Arc> arcs(units.size());
  std::optional<std::size_t> root;
  for (const decoding::Visit& visit : decoding::outline_of(tree)) {
    if (!carriers[visit.unit]) continue;
    if (!root) {
      root = carriers[visit.unit];
      continue;
    }
    std::optional<std::size_t> head = tree.units[visit.unit].head;
    while (head && !carriers[*head]) head = tree.units[*head].head;
    arcs[*carriers[visit.unit]] = {head ? carriers[*head] : root, label_of(tree.units[visit.unit])};
  }
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (!owners[i]) throw failure("discourse unit {} lies in no argument unit", i);
    const std::size_t carrier = *carriers[*owners[i]];
    const std::optional<std::size_t> head = units[i].head;
    if (i != carrier) arcs[i] = {head && owners[*head] == owners[i] ? *head : carrier, Label::same_arg};
  }
  return arcs;
}

ArgumentTree tree_of(const std::string& text, const std::vector<DiscourseUnit>& units,
                     const std::vector<Arc>& arcs) {
  ArgumentTree tree{.text = text};
  for (std::size_t i = 0; i < units.size(); ++i) {
    const Function function = arcs[i].label == Label::attack ? Function::attack : Function::support;
    tree.units.push_back({units[i].span, arcs[i].head, function, Role::pro, arcs[i].probability});
  }
  decoding::complete(tree);
  return tree;
}

ArgumentTree merged_tree_of(const std::string& text, const std::vector<DiscourseUnit>& units,
                            const std::vector<Arc>& arcs) {
  std::vector<DiscourseUnit> runs;
  std::vector<std::size_t> run_of;
  std::vector<std::size_t> carriers;
  for (std::size_t i = 0; i < units.size(); ++i) {
    std::size_t carrier = i;
    while (arcs[carrier].label == Label::same_arg) carrier = *arcs[carrier].head;
    if (i == 0 || carrier != carriers.back()) runs.push_back({units[i].span});
    runs.back().span.end = units[i].span.end;
    run_of.push_back(runs.size() - 1);
    carriers.push_back(carrier);
  }
  std::vector<Arc> merged(runs.size());
  for (std::size_t i = 0; i < units.size(); ++i) {
    Arc& arc = merged[run_of[i]];
    if (run_of[i] != run_of[carriers[i]]) {
      arc = {run_of[carriers[i]], Label::support, arcs[i].probability};
    } else if (i == carriers[i]) {
      arc = arcs[i];
      if (arc.head) arc.head = run_of[*arc.head];
    }
  }
  return tree_of(text, runs, merged);
}

}  // namespace argmine::trees::dbap
