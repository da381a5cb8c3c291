#pragma once

#include "formats/reviews/pair_record.h"
#include "support/json.h"

namespace argmine::formats {

bool looks_like_disapere(const Json& record);

// DISAPERE labels sentences, not arguments. A reply is a run of sentences that answer the same review
// sentences; a point is a run of review sentences that the same replies answer, or of requests and
// criticisms that none does.
PairRecord from_disapere(const Json& record);

}  // namespace argmine::formats
