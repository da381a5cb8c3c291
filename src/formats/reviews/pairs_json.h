#pragma once

#include "argmine/thread.h"
#include "formats/reviews/pair_record.h"
#include "support/json.h"

namespace argmine::formats {

std::string_view status_name(Status status);

Json to_json(const ArgumentPairs& document);
// One object for each review, with what only the thread knows: its forum, its split and its groups.
std::vector<Json> to_json(const Thread& thread);
// The same as JSON Lines.
std::string json_lines(const Thread& thread);

// Reads an input line, where a passage is a string or a list of sentences, or what to_json writes, which
// then counts as labelled. An argument is placed by `first` and `last`, or without them by its offsets.
PairRecord from_pairs_json(const Json& record);

// "pair", "reviews", "draft", "letter" or "forum".
Thread::Kind thread_kind_named(std::string_view name);

}  // namespace argmine::formats
