#pragma once

#include "reviews/labels/scheme.h"

// What became of a point. Its replies' most telling action decides: what was done, then what was promised,
// declined or disputed. With none of these, the point was explained.
namespace argmine::labels {

// The rebuttal's sentences that answer the point.
std::vector<std::size_t> reply_sentences(const ArgumentPairs& document, std::size_t point);

// Both are empty for no sentences.
std::string_view outcome_of(const std::vector<SentenceLabels>& labels,
                            const std::vector<std::size_t>& sentences);
std::string_view likeliest_outcome(const Prediction& prediction, const std::vector<std::size_t>& sentences);

}  // namespace argmine::labels
