#pragma once

#include "formats/pair_record.h"
#include "support/json.h"

namespace argmine::formats {

Json to_json(const ArgumentPairs& document);

// Reads an input line, where a passage is a string or a list of sentences, or what to_json writes, which
// then counts as labelled. An argument is placed by `first` and `last`, or without them by its offsets.
PairRecord from_pairs_json(const Json& record);

}  // namespace argmine::formats
