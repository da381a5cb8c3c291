#pragma once

#include "formats/documents/jats.h"
#include "formats/reviews/pair_record.h"

namespace argmine::formats {

// The decision and the response, labelled by the authors' own quotations. What follows a run of quoted
// paragraphs is a reply. Where the decision holds their words, that stretch is its point.
PairRecord label_by_quotations(const PublishedReview& review);

}  // namespace argmine::formats
