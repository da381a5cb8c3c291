#include "decoding/argument_structure.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "support/errors.h"

namespace argmine::decoding {
namespace {

UnitKind fitting_kind(const ArgumentTree& tree, const ArgumentUnit& unit) {
  using enum UnitKind;
  if (!unit.head) return tree.clear_claim ? thesis : none;
  if (unit.function == Function::attack) return unit.role == Role::opp ? counter_argument : rebuttal;
  const ArgumentUnit& head = tree.units[*unit.head];
  if (unit.restatement && !head.head) return conclusion;
  if (unit.kind == none || unit.kind == lead || unit.kind == evidence) return unit.kind;
  if (unit.kind == conclusion && unit.role == Role::pro) return conclusion;
  return !head.head ? reason : evidence;
}

}  // namespace

std::string_view name_of(Function function) {
  return function == Function::claim ? "claim" : function == Function::support ? "support" : "attack";
}

std::string_view name_of(Role role) { return role == Role::pro ? "pro" : "opp"; }

std::string_view name_of(UnitKind kind) {
  constexpr std::array names = {"unknown",          "none",     "lead",      "thesis", "reason", "evidence",
                                "counter-argument", "rebuttal", "conclusion"};
  return names.at(static_cast<std::size_t>(kind));
}

std::string_view name_of(Finding::Kind kind) {
  constexpr std::array names = {"no_thesis", "reason_without_evidence", "no_counter_argument",
                                "unanswered_objection", "needs_work"};
  return names.at(static_cast<std::size_t>(kind));
}

std::vector<std::vector<std::size_t>> dependents_of(const ArgumentTree& tree) {
  std::vector<std::vector<std::size_t>> dependents(tree.units.size());
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    const std::optional<std::size_t> head = tree.units[i].head;
    if (!head) continue;
    if (*head >= dependents.size()) {
      throw bad_input("unit {} has the head {}, but the last unit is {}", i, *head, dependents.size() - 1);
    }
    dependents[*head].push_back(i);
  }
  return dependents;
}

std::vector<Visit> outline_of(const ArgumentTree& tree) {
  const auto dependents = dependents_of(tree);
  std::vector<Visit> open;
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    if (!tree.units[i].head) open.push_back({i, 0});
  }
  if (open.size() != 1) {
    throw bad_input("a tree has one central claim, a unit without a head, but this one has {}", open.size());
  }
  std::vector<Visit> outline;
  std::vector<bool> reached(tree.units.size());
  while (!open.empty()) {
    const Visit visit = outline.emplace_back(open.back());
    open.pop_back();
    reached[visit.unit] = true;
    for (const std::size_t unit : std::views::reverse(dependents[visit.unit]))
      open.push_back({unit, visit.depth + 1});
  }
  if (outline.size() != tree.units.size()) {
    throw bad_input("the heads of unit {} run in a circle and never reach the central claim",
                    std::find(reached.begin(), reached.end(), false) - reached.begin());
  }
  return outline;
}

void complete(ArgumentTree& tree) {
  for (const Visit& visit : outline_of(tree)) {
    ArgumentUnit& unit = tree.units[visit.unit];
    if (!unit.head) {
      unit.function = Function::claim;
      unit.role = Role::pro;
      continue;
    }
    if (unit.function == Function::claim)
      throw bad_input("unit {} is the claim, so it cannot have a head", visit.unit);
    const bool head_is_pro = tree.units[*unit.head].role == Role::pro;
    unit.role = head_is_pro == (unit.function == Function::support) ? Role::pro : Role::opp;
  }
  for (ArgumentUnit& unit : tree.units) unit.kind = fitting_kind(tree, unit);
}

}  // namespace argmine::decoding
