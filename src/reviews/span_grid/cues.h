#pragma once

#include "formats/reviews/pair_record.h"
#include "reviews/outline/table.h"
#include "reviews/span_grid/reading.h"

namespace argmine::reviews {

// Stored models depend on the order and the meaning of the cues: add new ones under a new setting.
constexpr std::size_t cue_count = 61;

// A row of cues for each sentence of the review, then of the rebuttal: layout, shape, place and cohesion.
Table sentence_cues(const Reading& reading, formats::Labelling labelling);

}  // namespace argmine::reviews
