#include "discourse/segmentation.h"

#include <algorithm>

#include "text/unicode.h"

namespace argmine::discourse {
namespace {

bool is_one_of(char32_t c, std::u32string_view marks) { return marks.find(c) != std::u32string_view::npos; }

// Between the words `previous` and `word` there are only marks.
std::optional<std::size_t> cut_between(const Reading& reading, std::size_t previous, std::size_t word) {
  const auto start = [&](std::size_t i) { return reading.words[i].span.start; };
  for (const Break least : {Break::paragraph, Break::sentence}) {
    for (std::size_t i = previous + 1; i <= word; ++i) {
      if (reading.breaks[i] >= least) return start(i);
    }
  }
  bool dash = false;
  for (std::size_t i = previous + 1; i <= word; ++i) {
    const char32_t c = reading.text[start(i)];
    if (start(i) > reading.words[i - 1].span.end && !is_one_of(c, U",.;:!?…)]}»”")) return start(i);
    dash = dash || is_one_of(c, U"—;") || (c == U'-' && word - previous > 2);
  }
  return dash ? std::optional(start(word)) : std::nullopt;
}

}  // namespace

std::vector<std::optional<std::size_t>> possible_cuts(const Reading& reading) {
  std::vector<std::optional<std::size_t>> cuts(reading.words.size());
  std::optional<std::size_t> previous;
  for (std::size_t word = 0; word < cuts.size(); ++word) {
    if (reading.words[word].punctuation) continue;
    if (previous) cuts[word] = cut_between(reading, *previous, word);
    previous = word;
  }
  return cuts;
}

std::vector<Span> cut_into_units(const Reading& reading, const std::vector<Span>& spans,
                                 const std::vector<float>& probabilities, double threshold) {
  const auto cuts = possible_cuts(reading);
  std::vector<Span> units;
  for (const Span span : spans) {
    const WordRange range = reading.words_in(span);
    std::size_t start = span.start;
    bool has_word = false;
    Break strongest = Break::none;  // since the last word
    for (std::size_t word = range.first; word < range.end; ++word) {
      strongest = std::max(strongest, reading.breaks[word]);
      if (reading.words[word].punctuation) continue;
      if (has_word && cuts[word] && (strongest >= Break::paragraph || probabilities[word] > threshold)) {
        units.push_back(text::trim(reading.text, {start, *cuts[word]}));
        start = *cuts[word];
      }
      has_word = true;
      strongest = Break::none;
    }
    units.push_back(text::trim(reading.text, {start, span.end}));
  }
  return units;
}

}  // namespace argmine::discourse
