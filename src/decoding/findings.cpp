#include <algorithm>

#include "decoding/argument_structure.h"

namespace argmine {

std::vector<Finding> findings_of(const ArgumentTree& tree) {
  using enum Finding::Kind;
  if (!tree.clear_claim) return {{no_thesis, std::nullopt}};
  std::vector<Finding> findings;
  if (std::ranges::count(tree.units, UnitKind::counter_argument, &ArgumentUnit::kind) == 0)
    findings.push_back({no_counter_argument, std::nullopt});
  const auto dependents = decoding::dependents_of(tree);
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    const auto lacks = [&](Function function) {
      return std::ranges::none_of(dependents[i],
                                  [&](std::size_t unit) { return tree.units[unit].function == function; });
    };
    const ArgumentUnit& unit = tree.units[i];
    // What a unit lacks is worth a word only if the unit is likely what it is taken for.
    const bool likely = unit.probability >= 0.5;
    if (likely && unit.kind == UnitKind::reason && lacks(Function::support))
      findings.push_back({reason_without_evidence, i});
    if (likely && unit.kind == UnitKind::counter_argument && lacks(Function::attack))
      findings.push_back({unanswered_objection, i});
    if (unit.needs_work) findings.push_back({needs_work, i});
  }
  return findings;
}

}  // namespace argmine
