#pragma once

#include "trees/crf/model.h"
#include "trees/essay/marking.h"

namespace argmine::trees {

// One tree over an essay's marked units, which `evidence` describes. An arc implies its unit's kind: what
// attacks the thesis is a counter-argument, what supports another unit is evidence. So each paragraph's arcs
// are scored by the tree CRF and by the odds of those kinds together. Blank units get no head.
std::vector<ArgumentUnit> link_units(const Model& model, const Evidence& evidence, const Marking& marking,
                                     const EssaySettings& settings);

}  // namespace argmine::trees
