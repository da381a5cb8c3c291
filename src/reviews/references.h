#pragma once

#include "reviews/analysis.h"

namespace argmine::reviews {

// Lists the rebuttal's sentences that point to another reply ("see our response to Reviewer 2"), and sets
// `refers_to` on the replies that do little else.
void find_references(Analysis& analysis);

}  // namespace argmine::reviews
