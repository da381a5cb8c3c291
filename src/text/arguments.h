#pragma once

#include <cstddef>

#include "argmine/pairs.h"

namespace argmine::text {

// Sets each argument's span and text from its `first` and `last`.
void locate_arguments(ArgumentPassage& passage);

// For gold labels: a point is answered if it is in a pair, and unanswered if not.
void derive_statuses(ArgumentPairs& document);

// Refuses a passage that is past a limit, or whose sentences are out of order or outside its text.
// `name` is "review" or "rebuttal"; a review must also have some words.
void check_passage(const Passage& passage, std::string_view name);

}  // namespace argmine::text
