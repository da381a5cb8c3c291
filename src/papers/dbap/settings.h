#pragma once

#include "learning/recipe.h"

namespace argmine::trees::dbap {

enum class Tuning { frozen, lora, whole };
enum class Pooling { cls, mean, mean_in_text };
// None is BAP. The others are DBAP by Eq. 5, 6 and 7.
enum class Coefficients { none, adjacency, relations, both_directions };

// The choices of a recipe that shape a biaffine model. A word that names none of them is bad input.
struct Settings {
  explicit Settings(const learning::Recipe& recipe);

  bool reads_discourse() const { return end_to_end || coefficients != Coefficients::none; }

  Tuning tuning;
  Pooling pooling;
  Coefficients coefficients;
  bool end_to_end;
};

}  // namespace argmine::trees::dbap
