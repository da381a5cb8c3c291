#pragma once

#include <string>
#include <vector>

#include "text/list_marks.h"

// Headings, for reviews, letters and essays alike.
namespace argmine::text {

// A sentence or a paragraph, apart from its markup.
struct LineShape {
  const ListMark& mark;
  std::size_t words = 0;
  char32_t first = 0;
  char32_t last = 0;
  bool closed = false;  // ends in a full stop or the like
  bool alone = false;   // has its line to itself
};

enum class HeadingForm {
  none,
  line,     // a line of its own with no full stop: in an essay a heading, but in a review often a remark
  lead_in,  // a few words and a colon
  title,    // a very short line, or a bold one
  marked,   // by "#" or "\section"
};

// Stored pair and label models read whether this is `lead_in` or more.
HeadingForm heading_form(const LineShape& line);

// Whether these folded words only name a part of a review: "weaknesses", "other minor comments".
bool names_a_part(const std::vector<std::string>& words);

}  // namespace argmine::text
