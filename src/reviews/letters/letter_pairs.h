#pragma once

#include <vector>

#include "argmine/thread.h"
#include "reviews/analysis.h"

// A letter shows which reply answers which comment, so its split takes the place of the pair model's links.
namespace argmine::threads {

// For a letter alone: each item's comment lies in the review's text, and its reply in the rebuttal's.
void pair_as_written(reviews::Analysis& analysis, const std::vector<LetterItem>& items);

// For an original review: both spans of each item lie in the rebuttal's text. A point that a comment quotes
// gets that comment's reply, one that it retells keeps the model's verdict, and the rest are left out.
void pair_by_quotation(reviews::Analysis& analysis, const std::vector<LetterItem>& items);

}  // namespace argmine::threads
