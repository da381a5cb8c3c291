#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "argmine/argument_tree.h"
#include "metrics/counts.h"

namespace argmine::metrics {

// A class that neither side uses has no F1, and is left out.
double macro_f1(std::span<const Counts> classes);

// The scores of Peldszus and Stede 2015 and Chistova 2023, pooled over texts. A unit is known by its extent
// in letters and digits. With the gold units that gives the published definitions; from running text, a label
// counts only on a unit with the right bounds, an arc only between two such units, and UAS and LAS are F1.
class TreeScores {
 public:
  // The texts must have the same letters and digits.
  void add(const ArgumentTree& gold, const ArgumentTree& predicted);

  // cc, ro and fu are macro F1 over root and non-root, over the roles and over the functions. at is F1 of the
  // arcs between units. uas and las count heads, and heads with functions, the root's included.
  std::vector<std::pair<std::string, double>> percentages() const;
  double unit_f1() const { return units_.f1(); }

 private:
  Counts units_;
  std::array<Counts, 2> central_claim_;
  std::array<Counts, 2> roles_;
  std::array<Counts, 3> functions_;
  Counts arcs_;
  Counts heads_;
  Counts labelled_heads_;
};

}  // namespace argmine::metrics
