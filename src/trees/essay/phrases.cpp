#include "trees/essay/phrases.h"

#include <algorithm>
#include <bit>

#include "discourse/segmentation.h"
#include "text/unicode.h"
#include "text/word_list.h"
#include "trees/crf/cue_words.h"

namespace argmine::trees {
namespace {

using discourse::Break;

constexpr std::size_t longest_phrase = 16;  // in words and marks; pupils run sentences together

// Only where a phrase may end. The model decides whether a unit does.
bool may_start_phrase(const discourse::Reading& reading, std::size_t word, std::size_t words_so_far) {
  static const text::WordList conjunctions(
      "and but because so or although though however since while yet therefore i и но а потому однако");
  static const text::WordList pauses(", ; : ! ? — –");
  static const text::WordList leading("because that is");
  const std::string& before = reading.words[word - 1].folded;
  return pauses.contains(before) || words_so_far >= longest_phrase ||
         (words_so_far >= 2 && conjunctions.contains(reading.words[word].folded)) ||
         (words_so_far >= 3 && before != "is" && leading.contains(before));
}

void describe_phrase(const discourse::Reading& reading, Phrase& phrase) {
  const auto word = [&](std::size_t i) {
    return i < reading.words.size() ? std::string_view(reading.words[i].folded) : "";
  };
  const auto [first, end] = phrase.words;
  const bool opens = phrase.before != Break::none;
  for (std::size_t i = first; i < end; ++i) {
    phrase.wording.insert(phrase.wording.end(),
                          {key("stem", text::stem(word(i))), key("pair", word(i), word(i + 1))});
    if (word(i) != text::stem(word(i))) phrase.wording.push_back(key("word", word(i)));
    if (reading.words[i].punctuation) phrase.signals.push_back(key("mark", word(i)));
    if (!text::is_letter(reading.text[reading.words[i].span.start]) && !reading.words[i].punctuation)
      phrase.signals.push_back(key("number"));
  }
  phrase.edges = {key("first", opens, word(first)),
                  key("second", word(first + 1)),
                  key("first two", word(first), word(first + 1)),
                  key("first three", word(first), word(first + 1), word(first + 2)),
                  key("last", word(end - 1)),
                  key("last two", word(end - 2), word(end - 1))};
  phrase.signals.push_back(key("length", std::bit_width(phrase.words.size() * phrase.words.size())));
  for (const Cue& cue : cues_in(reading, phrase.words))
    phrase.signals.push_back(key("cue", cue.kind, cue.word < 2, cue.word < 2 && opens));
  phrase.topic = reading.topic_of(phrase.words);
}

// 0, 1, 2, 3, and then ever wider steps.
std::int64_t step(std::int64_t count) {
  return count < 4 ? count : std::min<std::int64_t>(6, 1 + std::bit_width(static_cast<std::uint64_t>(count)));
}

}  // namespace

std::vector<Phrase> cut_into_phrases(const discourse::Reading& reading, std::span<const Span> paragraphs) {
  const auto cuts = discourse::possible_cuts(reading);
  std::vector<Phrase> phrases;
  for (const Span paragraph : paragraphs) {
    const discourse::WordRange range = reading.words_in(paragraph);
    phrases.push_back({.span = paragraph, .before = Break::paragraph});
    std::optional<std::size_t> start;
    bool new_sentence = false;
    for (std::size_t word = range.first; word < range.end; ++word) {
      new_sentence = new_sentence || reading.breaks[word] != Break::none;
      if (reading.words[word].punctuation) continue;
      if (start && cuts[word] && (new_sentence || may_start_phrase(reading, word, word - *start))) {
        phrases.back().span.end = *cuts[word];
        phrases.push_back(
            {.span = {*cuts[word], paragraph.end}, .before = new_sentence ? Break::sentence : Break::none});
        start = word;
      }
      start = start.value_or(word);
      new_sentence = false;
    }
  }
  for (Phrase& phrase : phrases) {
    phrase.span = text::trim(reading.text, phrase.span);
    phrase.words = reading.words_in(phrase.span);
    describe_phrase(reading, phrase);
  }
  return phrases;
}

Places::Places(std::span<const Phrase> phrases) {
  std::int64_t sentence = -1;
  for (const Phrase& phrase : phrases) {
    sentence += sentence < 0 || phrase.before != Break::none ? 1 : 0;
    if (openings.empty() || phrase.before == Break::paragraph) openings.push_back(sentence);
    sentences.push_back(sentence);
    paragraphs.push_back(std::ssize(openings) - 1);
  }
  for (std::size_t i = 0; i < phrases.size(); ++i) {
    const std::int64_t paragraph = paragraphs[i];
    const std::int64_t later = std::ssize(openings) - 1 - paragraph;
    const std::int64_t before = sentences[i] - openings[paragraph];
    const std::int64_t after = (later > 0 ? openings[paragraph + 1] - 1 : sentence) - sentences[i];
    const bool opens = i == 0 || sentences[i - 1] != sentences[i];
    const bool ends = i + 1 == phrases.size() || sentences[i + 1] != sentences[i];
    cues.push_back({key("in sentence", opens, ends), key("sentences before", step(before), opens),
                    key("sentences after", step(after), ends), key("paragraphs before", step(paragraph)),
                    key("paragraphs after", step(later)), key("from start", step(sentences[i])),
                    key("from end", step(sentence - sentences[i])),
                    key("tenth", 10 * sentences[i] / (sentence + 1)),
                    key("corner", paragraph == 0, later == 0, before == 0, after == 0)});
  }
}

}  // namespace argmine::trees
