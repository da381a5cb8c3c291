#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::encoder {

// A text on its way to being tokens, in which each character remembers where in the user's text it is from.
struct AlignedText {
  std::u32string characters;
  std::vector<Span> origins;

  std::size_t size() const { return characters.size(); }
  bool empty() const { return characters.empty(); }
  Span origin(Span part) const { return {origins[part.start].start, origins[part.end - 1].end}; }

  void append(char32_t c, Span from) {
    characters.push_back(c);
    origins.push_back(from);
  }
  void append(std::u32string_view text, Span from) {
    for (const char32_t c : text) append(c, from);
  }
  void append(const AlignedText& text, Span part) {
    characters.append(text.characters, part.start, part.size());
    origins.insert(origins.end(), text.origins.begin() + part.start, text.origins.begin() + part.end);
  }
  AlignedText slice(Span part) const {
    AlignedText text;
    text.append(*this, part);
    return text;
  }
};

}  // namespace argmine::encoder
