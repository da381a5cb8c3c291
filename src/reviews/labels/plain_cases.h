#pragma once

#include "reviews/labels/scheme.h"
#include "reviews/outline/outline.h"

namespace argmine::reviews {

// Relabels the sentences that ask or dispute in so many words: "Please add ...", "We respectfully disagree".
// Letters are full of them, and the network, which has seen only long conference reviews, misses some.
void mark_plain_cases(const Outline& review, const Outline& rebuttal, labels::Prediction& prediction);

}  // namespace argmine::reviews
