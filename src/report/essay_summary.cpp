#include "report/essay_summary.h"

namespace argmine::report {

EssaySummary::EssaySummary(const ArgumentTree& tree) {
  for (std::size_t i = 0; i < tree.units.size(); ++i) {
    const ArgumentUnit& unit = tree.units[i];
    if (!unit.head) {
      thesis = i;
    } else if (unit.function == Function::attack) {
      if (unit.role == Role::opp) objections.push_back(i);
    } else if (!unit.restatement && !tree.units[*unit.head].head) {
      reasons.push_back(i);
    }
  }
}

}  // namespace argmine::report
