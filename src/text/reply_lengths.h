#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/pairs.h"

namespace argmine::text {

// What a joined rebuttal has in front of a part that is for every reviewer. The authors did not write it.
constexpr std::u32string_view general_heading = U"## General response";

struct ReplyLength {
  std::string title;  // the note's title or the part's heading; may be empty
  bool general = false;
  std::size_t characters = 0;  // with spaces; a line break is one

  bool operator==(const ReplyLength&) const = default;
};

// One for each note or part of the rebuttal, which the authors would post apart. None for an empty one.
std::vector<ReplyLength> reply_lengths(const ArgumentPairs& review);

}  // namespace argmine::text
