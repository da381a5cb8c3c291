#pragma once

#include <map>
#include <vector>

#include "support/errors.h"
#include "text/letter_offsets.h"

namespace argmine::metrics {

// For each gold tree, the predicted one with its id. One that is missing, or has another text, is bad input.
template <typename Tree>
std::vector<const Tree*> pair_by_id(const std::vector<Tree>& gold, const std::vector<Tree>& predicted) {
  std::multimap<std::string, const Tree*> by_id;
  for (const Tree& tree : predicted) by_id.emplace(tree.id, &tree);
  std::vector<const Tree*> partners;
  for (const Tree& tree : gold) {
    auto [candidate, end] = by_id.equal_range(tree.id);
    if (candidate == end) throw bad_input("there is no prediction with the id '{}'", tree.id);
    while (candidate != end && !text::same_letters(tree.text, candidate->second->text)) ++candidate;
    if (candidate == end)
      throw bad_input("the prediction for '{}' has another text than the gold tree", tree.id);
    partners.push_back(candidate->second);
  }
  return partners;
}

}  // namespace argmine::metrics
