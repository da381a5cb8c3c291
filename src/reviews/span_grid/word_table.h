#pragma once

#include "learning/weights.h"
#include "reviews/outline/token_states.h"

namespace argmine::reviews {

// A vector for each stem, distilled from the matcher. It stands in for an encoder, at no cost.
struct WordTable {
  learning::KeyIndex stems;
  std::size_t width = 0;  // 0 where a model has no table
  learning::Weight vectors;

  // A state for each word. An unknown stem gets a direction of its own, so that it still matches itself.
  TokenStates read(const Outline& review, const Outline& rebuttal) const;
};

}  // namespace argmine::reviews
