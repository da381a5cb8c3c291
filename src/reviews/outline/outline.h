#pragma once

#include <string>
#include <vector>

#include "argmine/passage.h"
#include "text/list_marks.h"
#include "text/words.h"

namespace argmine::reviews {

// A sentence as a model reads it: its words apart from its layout, whichever way that layout was written.
struct Sentence {
  std::string plain;  // on one line, without its list mark, markup or links
  std::vector<text::Word> words;
  text::ListMark mark;
  int breaks = 0;  // the line breaks before it that the writer meant
  bool inner_break = false;
  std::size_t paragraph = 0;
  char32_t first = 0;  // its first and last characters, without markup
  char32_t last = 0;
  bool closed = false;  // ends in a full stop or the like
  bool heading = false;
  bool on_quoted_line = false;  // its line starts with ">"
  bool in_quotation_marks = false;
  bool emphasised = false;
  bool link = false;

  std::size_t count_words() const;
};

using Outline = std::vector<Sentence>;

Outline read_outline(const Passage& passage);

}  // namespace argmine::reviews
