#pragma once

#include "labels/scheme.h"
#include "pairs/outline.h"

namespace argmine::pairs {

// Relabels the sentences that ask or dispute in so many words: "Please add ...", "We respectfully disagree".
// Letters are full of them, and the network, which has seen only long conference reviews, misses some.
void mark_plain_cases(const Outline& review, const Outline& rebuttal, labels::Prediction& prediction);

}  // namespace argmine::pairs
