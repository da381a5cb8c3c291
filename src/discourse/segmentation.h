#pragma once

#include <optional>
#include <vector>

#include "discourse/reading.h"

// The segmenter decides only which words start a unit. Where the cut falls among the spaces and marks before
// such a word follows from rules, so the model never splits its vote between two sides of a dash.
namespace argmine::discourse {

// For each word, the offset at which a unit that it starts would begin. Nothing for a mark, for the text's
// first word, and for the later parts of "well-known" or "don't".
std::vector<std::optional<std::size_t>> possible_cuts(const Reading& reading);

// Cuts each of `spans` into units, at the start of each paragraph and before each word whose probability of
// starting a unit passes the threshold. A blank span stays as one unit.
std::vector<Span> cut_into_units(const Reading& reading, const std::vector<Span>& spans,
                                 const std::vector<float>& probabilities, double threshold);

}  // namespace argmine::discourse
