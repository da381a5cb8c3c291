#include "text/words.h"

#include "text/unicode.h"

namespace argmine::text {

std::vector<Word> split_words(std::u32string_view text) {
  std::vector<Word> words;
  words.reserve(text.size() / 4);
  for (std::size_t start = 0, end = 1; start < text.size(); start = end++) {
    if (is_space(text[start])) continue;
    const bool punctuation = !is_letter_or_digit(text[start]);
    while (end < text.size() && (is_mark(text[end]) || (!punctuation && is_letter_or_digit(text[end]))))
      ++end;
    words.push_back({{start, end}, fold(slice(text, {start, end})), punctuation});
  }
  return words;
}

std::string_view stem(std::string_view folded) {
  int letters = 0;
  for (std::size_t i = 0; i < folded.size(); ++i) {
    const bool continuation = (static_cast<unsigned char>(folded[i]) & 0xC0) == 0x80;
    if (!continuation && ++letters > 5) return folded.substr(0, i);
  }
  return folded;
}

}  // namespace argmine::text
