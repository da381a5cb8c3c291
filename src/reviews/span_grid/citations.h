#pragma once

#include "argmine/pairs.h"
#include "reviews/span_grid/features.h"

namespace argmine::reviews {

// Where the rebuttal names a list item beyond doubt ("W2: Done.") and says something under that name, the
// item is answered. The corpora have few replies so terse or out of order, so the network alone misses them.
void follow_citations(ArgumentPairs& document, const Features& features);

}  // namespace argmine::reviews
