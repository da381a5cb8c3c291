#pragma once

#include "reviews/outline/table.h"
#include "reviews/span_grid/reading.h"

namespace argmine::reviews {

// The probability that each rebuttal sentence (a column) is about each review sentence (a row), under a
// hidden Markov model: authors stay on a point within a paragraph, and between paragraphs mostly move a
// little further down the review. `evidence` holds each cell's log-likelihood.
//
// It has no learnt weights. It hands the network a view of the whole document, which three small
// convolutions could not build from so few labels.
Table align(const Table& evidence, const Reading& reading);

}  // namespace argmine::reviews
