#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::text {

// A run of letters and digits, or one punctuation mark.
struct Word {
  Span span;
  std::string folded;  // see fold()
  bool punctuation = false;
};

std::vector<Word> split_words(std::u32string_view text);

// The first five letters of a folded word: enough to match its inflections in English and Russian.
std::string_view stem(std::string_view folded);

}  // namespace argmine::text
