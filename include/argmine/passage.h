#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace argmine {

// A stretch of a text. Offsets count Unicode code points, not bytes, and `end` is excluded.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - start; }
  bool operator==(const Span&) const = default;
};

// A text and its sentences. The text is the caller's own, unchanged, and the sentences point into it in
// order.
struct Passage {
  std::string text;  // UTF-8
  std::vector<Span> sentences;

  // Splits running text into sentences.
  static Passage from_text(std::string text);
  // Keeps the given sentences one for one, blank ones too. A line break in one counts as layout.
  static Passage from_sentences(const std::vector<std::string>& sentences);

  bool operator==(const Passage&) const = default;
};

}  // namespace argmine
