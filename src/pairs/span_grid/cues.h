#pragma once

#include "pairs/span_grid/reading.h"
#include "pairs/span_grid/table.h"

namespace argmine::pairs {

// Stored models depend on the order and the meaning of the cues: add new ones under a new setting.
constexpr std::size_t cue_count = 61;

// A row of cues for each sentence of the review, then of the rebuttal: layout, shape, place and cohesion.
Table sentence_cues(const Reading& reading, formats::Labelling labelling);

}  // namespace argmine::pairs
