#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "argmine/argument_tree.h"

// Exact inference over argument trees whose arcs do not cross: Eisner's algorithm with siblings, in which
// every item also carries its units' roles. The matrix-tree theorem would allow crossing arcs, which 2% of
// the arcs in the Microtexts are, but it can score neither siblings nor the side that a unit ends up on.
namespace argmine::decoding {

// A number for each part that a tree over n units can have. A tree's score is the sum over its parts.
class TreeParts {
 public:
  enum class Side { left, right };

  explicit TreeParts(std::size_t units) : n_(units), values_(5 * units + 6 * units * units) {}

  std::size_t units() const { return n_; }
  std::size_t size() const { return values_.size(); }
  double& operator[](std::size_t part) { return values_[part]; }
  double operator[](std::size_t part) const { return values_[part]; }

  // The unit is the central claim, and so `pro`.
  static std::size_t root(std::size_t unit) { return unit; }
  // The unit, in this role, has a dependent on this side.
  std::size_t branches(std::size_t unit, Role role, Side side) const {
    return n_ + 4 * unit + pair(role, side);
  }
  // An arc between equal roles is a support, and any other an attack.
  std::size_t arc(std::size_t unit, Role role, std::size_t head, Role head_role) const {
    return 5 * n_ + 4 * (unit * n_ + head) + pair(role, head_role);
  }
  // The two units are dependents on one side of one head, with no other between them.
  std::size_t siblings(std::size_t earlier, std::size_t later, bool same_role) const {
    return 5 * n_ + 4 * n_ * n_ + 2 * (earlier * n_ + later) + (same_role ? 1 : 0);
  }

 private:
  static std::size_t pair(auto a, auto b) {
    return 2 * static_cast<std::size_t>(a) + static_cast<std::size_t>(b);
  }

  std::size_t n_;
  std::vector<double> values_;
};

struct PartMarginals {
  double log_partition = 0;
  TreeParts probabilities;
};

// Scores must be finite. Time and memory grow with the cube of the units.
PartMarginals part_marginals(const TreeParts& scores);

// 1 for each part of the best tree, and 0 for the others.
TreeParts best_parts(const TreeParts& scores);

// The heads, functions and roles that a result of best_parts() stands for.
std::vector<ArgumentUnit> units_of(const TreeParts& chosen);

// Calls visit(unit, role, head, head_role) for every arc that a tree over n units can have.
template <typename Visit>
void for_each_arc(std::size_t n, const Visit& visit) {
  for (std::size_t unit = 0; unit < n; ++unit) {
    for (std::size_t head = 0; head < n; ++head) {
      if (head == unit) continue;
      for (const Role role : {Role::pro, Role::opp}) {
        for (const Role head_role : {Role::pro, Role::opp}) visit(unit, role, head, head_role);
      }
    }
  }
}

}  // namespace argmine::decoding
