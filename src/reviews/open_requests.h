#pragma once

#include "reviews/analysis.h"

namespace argmine::reviews {

// Sets each point's `open_requests`: the requests on a subject of their own that nothing in the rebuttal
// takes up, where the point's reply plainly takes up another of its sentences.
void mark_open_requests(Analysis& analysis);

}  // namespace argmine::reviews
