#include "discourse/reading.h"

#include <algorithm>
#include <cmath>

#include "formats/trees/unit_text.h"
#include "support/errors.h"
#include "support/limits.h"
#include "support/progress.h"
#include "support/random.h"
#include "text/paragraphs.h"
#include "text/prose.h"
#include "text/sentences.h"
#include "text/unicode.h"

namespace argmine::discourse {
namespace {

// Words are counted as a word processor counts them, so that the limit means what a user expects. Marks are
// bounded too, or a text without spaces could take any amount of memory.
void check_size(const Reading& reading, std::size_t units) {
  constexpr std::size_t most_pieces = 4 * limits::text_words;
  std::size_t words = 0;
  bool counted = false;
  for (const char32_t c : reading.text) {
    if (!counted && text::is_letter_or_digit(c)) ++words;
    counted = text::is_letter_or_digit(c) || (counted && !text::is_space(c));
  }
  if (words == 0) throw bad_input("the text has no words");
  if (words > limits::text_words) {
    throw bad_input("the text has {} words, past the limit of 20,000 words; split it into parts", words);
  }
  if (reading.words.size() > most_pieces) {
    throw bad_input("the text has {} words and punctuation marks, past the limit of 80,000",
                    reading.words.size());
  }
  if (units > limits::text_words) throw bad_input("the text has {} units, past the limit of 20,000", units);
}

void check_units(const std::vector<Span>& units, std::size_t length) {
  std::size_t previous_end = 0;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (units[i].start < previous_end || units[i].end < units[i].start || units[i].end > length) {
      throw bad_input("unit {} ({} to {}) overlaps the one before it or lies outside the text", i,
                      units[i].start, units[i].end);
    }
    previous_end = units[i].end;
  }
}

}  // namespace

WordRange Reading::words_in(Span span) const {
  const auto first_at = [&](std::size_t offset) -> std::size_t {
    return std::ranges::lower_bound(words, offset, {},
                                    [](const text::Word& word) { return word.span.start; }) -
           words.begin();
  };
  return {first_at(span.start), first_at(span.end)};
}

std::vector<std::uint64_t> Reading::topic_of(WordRange range) const {
  std::vector<std::uint64_t> stems;
  for (std::size_t i = range.first; i < range.end; ++i) {
    if (words[i].span.size() > 3) stems.push_back(stable_hash(text::stem(words[i].folded)));
  }
  std::ranges::sort(stems);
  stems.erase(std::unique(stems.begin(), stems.end()), stems.end());
  return stems;
}

Reading read(const TextInput& input) {
  check_document_size(input.text.size(), "the text");
  if (!input.language.empty() && input.language != "en" && input.language != "ru") {
    throw bad_input("the language '{}' is not en or ru", input.language);
  }
  if (text::looks_like_json(input.text)) throw bad_input("the text is JSON, not prose");
  Reading reading;
  reading.text = text::to_utf32(input.text);
  reading.words = text::split_words(reading.text);
  check_size(reading, input.units.size());
  check_units(input.units, reading.text.size());
  reading.language = input.language.empty() ? formats::language_code(reading.text) : input.language;
  reading.paragraphs = text::split_paragraphs(reading.text);
  reading.breaks.resize(reading.words.size() + 1);
  for (const Span sentence : text::split_sentences(reading.text)) {
    reading.breaks[reading.words_in(sentence).first] = Break::sentence;
  }
  for (const Span paragraph : reading.paragraphs)
    reading.breaks[reading.words_in(paragraph).first] = Break::paragraph;
  reading.breaks.front() = reading.breaks.back() = Break::text;
  return reading;
}

void notice_language(const Reading& reading, const std::string& id, const Options& options) {
  if (reading.language != "other") return;
  notify(options, fmt::format("{} seems to be neither English nor Russian, so its tree is unreliable",
                              id.empty() ? "the text" : text::plain_line(id)));
}

double overlap(const std::vector<std::uint64_t>& a, const std::vector<std::uint64_t>& b) {
  if (a.empty() || b.empty()) return 0;
  const auto shared =
      std::ranges::count_if(a, [&](std::uint64_t stem) { return std::ranges::binary_search(b, stem); });
  return static_cast<double>(shared) / std::sqrt(static_cast<double>(a.size() * b.size()));
}

}  // namespace argmine::discourse
