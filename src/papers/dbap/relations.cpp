#include "papers/dbap/relations.h"

#include <algorithm>
#include <array>
#include <set>

#include "decoding/discourse_structure.h"
#include "text/unicode.h"

namespace argmine::trees::dbap {
namespace {

std::string folded(const std::string& name) { return text::fold(text::to_utf32(name)); }

// The classes of GUM, RST-DT and the Russian RST Treebank that mean about the same, the broadest first.
const auto& families() {
  static const std::array<std::vector<std::string_view>, 11> all = {{
      {"adversative", "contrast", "concession", "antithesis"},
      {"causal", "cause", "result"},
      {"context", "background", "circumstance"},
      {"contingency", "condition"},
      {"elaboration", "elaborate"},
      {"explanation", "evidence", "reason", "justify"},
      {"joint", "list", "conjunction", "sequence", "temporal", "comparison"},
      {"mode", "manner", "means"},
      {"purpose", "enablement"},
      {"restatement", "summary"},
      {"organization", "preparation", "topic", "solutionhood"},
  }};
  return all;
}

}  // namespace

Relations Relations::of(const Examples& examples) {
  std::set<std::string> names;
  for (const Example* example : examples) {
    for (const DiscourseUnit& unit : example->units) {
      if (!unit.relation.empty()) names.insert(folded(unit.relation));
    }
  }
  return {{names.begin(), names.end()}};
}

std::size_t Relations::number_of(const std::string& relation) const {
  if (const auto same = std::ranges::find(names, folded(relation)); same != names.end())
    return same - names.begin();
  const std::string own = decoding::relation_class(relation);
  std::vector<std::string_view> kin = {own};
  for (const auto& family : families()) {
    if (std::ranges::count(family, own) > 0) kin.insert(kin.end(), family.begin(), family.end());
  }
  for (const std::string_view name : kin) {
    const auto found = std::ranges::find(names, name, decoding::relation_class);
    if (found != names.end()) return found - names.begin();
  }
  return names.size();
}

}  // namespace argmine::trees::dbap
