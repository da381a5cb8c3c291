#pragma once

#include "labels/scheme.h"
#include "pairs/outline.h"

namespace argmine::pairs {

// Relabels the sentences that dispute in so many words: "We respectfully disagree", "beyond the scope".
// Letters are full of them, but DISAPERE has too few for a model to learn from.
void mark_plain_disputes(const Outline& rebuttal, labels::Prediction& prediction);

}  // namespace argmine::pairs
