#pragma once

#include <string>
#include <vector>

#include "discourse/reading.h"

namespace argmine::trees {

// The kinds of argumentative signal in a range of words, in order: "contrast" for "however" or "однако",
// "advice" for "should" or "следует". A few hundred short texts are too few to learn each word alone, and
// through these kinds the two languages teach each other.
struct Cue {
  std::string_view kind;
  std::size_t word = 0;  // counted from the range's start
};

std::vector<Cue> cues_in(const discourse::Reading& reading, discourse::WordRange range);

}  // namespace argmine::trees
