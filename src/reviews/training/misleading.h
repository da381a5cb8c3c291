#pragma once

#include "reviews/training/dialogue.h"
#include "support/random.h"

// Rebuttals that look like answers and are none, and answers that do not look like them. A model that has
// seen only honest rebuttals goes by order and numbers.
namespace argmine::reviews {

// A few points of a sentence or two with replies as short, some of them invented, and nothing around them.
Dialogue shorten(const Dialogue& whole, Random& random);

// A random mix of such rewrites. Foreign replies come from the `others`.
Example mislead(Dialogue dialogue, std::span<const Dialogue> others, Random& random);

// With no quotations, and a quarter of the replies deleted. Where there are `others`, the replies keep their
// points' numbers, and a foreign one stands in for each that was deleted.
Example ignore_some(Dialogue dialogue, std::span<const Dialogue> others, Random& random);

// With another submission's rebuttal.
Example exchange_rebuttal(Dialogue dialogue, std::span<const Dialogue> others, Random& random);

}  // namespace argmine::reviews
