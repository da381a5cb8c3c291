#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "argmine/text_input.h"
#include "text/words.h"

namespace argmine::discourse {

// The largest piece of a text that starts at some point. Stronger ones compare greater.
enum class Break : std::uint8_t { none, sentence, paragraph, text };

// The words first ... end - 1.
struct WordRange {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
};

// A text cut into words, sentences and paragraphs: what every later stage starts from.
struct Reading {
  std::u32string text;
  std::string language;  // "en", "ru" or "other"
  std::vector<text::Word> words;
  std::vector<Break> breaks;  // before each word, and after the last
  std::vector<Span> paragraphs;

  // The words that start inside a span.
  WordRange words_in(Span span) const;
  // The stems of a range's longer words, which stand for what it is about. Sorted, each once.
  std::vector<std::uint64_t> topic_of(WordRange range) const;
};

// A text without words, one past a limit, and units that are out of order are bad input.
Reading read(const TextInput& input);

// Tells the user where a text is in neither of the languages that the models know.
void notice_language(const Reading& reading, const std::string& id, const Options& options);

// The cosine of two topics.
double overlap(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b);

}  // namespace argmine::discourse
