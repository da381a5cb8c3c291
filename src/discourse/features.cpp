#include "discourse/features.h"

#include <algorithm>
#include <cmath>

#include "support/random.h"
#include "text/unicode.h"

namespace argmine::discourse {
namespace {

std::string_view ending(std::string_view word, int letters) {
  std::size_t start = word.size();
  while (start > 0 && letters > 0) {
    if ((word[--start] & 0xc0) != 0x80) --letters;  // not the middle of a UTF-8 sequence
  }
  return word.substr(start);
}

std::string shape_of(const Reading& reading, std::size_t i) {
  const text::Word& word = reading.words[i];
  const char32_t first = reading.text[word.span.start];
  const bool shouted = word.span.size() > 1 && text::is_upper(reading.text[word.span.end - 1]);
  const char kind = word.punctuation        ? '.'
                    : text::is_digit(first) ? '0'
                    : shouted               ? 'U'
                    : text::is_upper(first) ? 'C'
                                            : 'l';
  const bool spaced = i == 0 || reading.words[i - 1].span.end < word.span.start;
  return {kind, spaced ? ' ' : '+', static_cast<char>('0' + static_cast<int>(reading.breaks[i]))};
}

float flag(bool value) { return value ? 1 : 0; }

bool starts_with_capital(const Reading& reading, WordRange unit) {
  for (std::size_t i = unit.first; i < unit.end; ++i) {
    if (!reading.words[i].punctuation) return text::is_upper(reading.text[reading.words[i].span.start]);
  }
  return false;
}

void add_fence(const Reading& reading, std::size_t fence, UnitLayout& layout) {
  const std::vector<WordRange>& units = layout.units;
  const std::size_t n = units.size();
  const bool inner = fence > 0 && fence < n;
  const std::size_t word = inner ? units[fence].first : 0;
  const Break kind = inner ? std::min(reading.breaks[word], Break::paragraph) : Break::text;
  const bool capital = inner && starts_with_capital(reading, units[fence]);
  const bool stop = word > 0 && reading.words[word - 1].folded.find_first_of(".:;!?") == 0;
  layout.breaks.push_back(kind);
  layout.major.push_back(kind != Break::none || capital || stop);
  layout.sentences.push_back(fence == 0 ? 0 : layout.sentences.back() + (kind >= Break::sentence ? 1 : 0));
  layout.paragraphs.push_back(fence == 0 ? 0 : layout.paragraphs.back() + (kind >= Break::paragraph ? 1 : 0));
  layout.fence_cues.insert(layout.fence_cues.end(),
                           {flag(kind >= Break::sentence), flag(kind == Break::paragraph), flag(fence == 0),
                            flag(fence == n), flag(capital), flag(stop)});
  for (const std::size_t width : UnitLayout::cohesion_widths) {
    double cohesion = 0;
    if (inner) {
      cohesion = overlap(reading.topic_of({units[fence - std::min(fence, width)].first, word}),
                         reading.topic_of({word, units[std::min(fence + width, n) - 1].end}));
    }
    layout.fence_cues.push_back(static_cast<float>(2 * std::sqrt(cohesion)));
  }
}

// One of 12, finer for small counts.
std::int64_t size_category(std::size_t count) {
  constexpr std::array<std::size_t, 11> bounds = {1, 2, 3, 4, 5, 7, 10, 15, 24, 40, 80};
  return std::ranges::lower_bound(bounds, count) - bounds.begin();
}

}  // namespace

std::vector<WordKeys> word_keys(const Reading& reading) {
  std::vector<WordKeys> keys;
  keys.reserve(reading.words.size());
  for (std::size_t i = 0; i < reading.words.size(); ++i) {
    const std::string& word = reading.words[i].folded;
    keys.push_back(
        {stable_hash(word, stable_hash("word")), stable_hash(text::stem(word), stable_hash("stem")),
         stable_hash(ending(word, 3), stable_hash("end3")), stable_hash(ending(word, 2), stable_hash("end2")),
         stable_hash(shape_of(reading, i), stable_hash("shape"))});
  }
  return keys;
}

UnitLayout lay_out(const Reading& reading, const std::vector<Span>& units) {
  UnitLayout layout;
  for (const Span unit : units) layout.units.push_back(reading.words_in(unit));
  for (std::size_t fence = 0; fence <= units.size(); ++fence) add_fence(reading, fence, layout);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const Break before = layout.breaks[i];
    const Break after = layout.breaks[i + 1];
    layout.unit_cues.insert(
        layout.unit_cues.end(),
        {std::log1p(static_cast<float>(layout.units[i].size())) - 2, flag(before >= Break::sentence),
         flag(after >= Break::sentence), flag(before == Break::paragraph), flag(after == Break::paragraph),
         2 / static_cast<float>(i + 1)});
  }
  return layout;
}

std::array<std::int64_t, 3> span_categories(const UnitLayout& layout, std::size_t start, std::size_t end) {
  const std::size_t sentences = layout.sentences[end - 1] - layout.sentences[start] + 1;
  const int inside = layout.paragraphs[end - 1] > layout.paragraphs[start] ? 2 : sentences > 1 ? 1 : 0;
  const int edges = 4 * static_cast<int>(layout.breaks[start]) + static_cast<int>(layout.breaks[end]);
  return {16 * inside + edges, 48 + size_category(end - start), 60 + size_category(sentences)};
}

}  // namespace argmine::discourse
