#include "reviews/span_grid/cues.h"

#include <algorithm>
#include <cmath>

#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::reviews {
namespace {

using formats::Labelling;
using Style = text::ListMark::Style;

// Walks one side, and remembers the list and the heading that it is under.
class CueWriter {
 public:
  CueWriter(const ReadSide& side, std::vector<float>& cues) : side_(side), cues_(cues) {
    for (const Sentence& sentence : side.outline) {
      marks_ += sentence.mark.present() ? 1 : 0;
      blank_lines_ += sentence.breaks > 1 ? 1 : 0;
    }
  }

  template <typename... Values>
  void add(Values... values) {
    (cues_.push_back(static_cast<float>(values)), ...);
  }

  void layout(std::size_t i) {
    const Sentence& sentence = side_.outline[i];
    const int after = i + 1 < side_.size() ? side_.outline[i + 1].breaks : 2;
    add(sentence.breaks > 0, sentence.breaks > 1, sentence.breaks > 2, after > 0, after > 1,
        sentence.inner_break);
    add(sentence.heading, sentence.mark.heading, sentence.on_quoted_line, sentence.in_quotation_marks,
        sentence.emphasised);
  }

  void list(std::size_t i) {
    const Sentence& sentence = side_.outline[i];
    const text::ListMark& mark = sentence.mark;
    const text::ItemNumber item = mark.numbers.empty() ? text::ItemNumber() : mark.numbers[0];
    add(mark.present(), mark.style == Style::bullet, mark.style == Style::number,
        mark.style == Style::letter || mark.style == Style::roman,
        mark.style == Style::label && item.kind != 'a', item.kind == 'a', item.number == 1, item.part > 0);
    add(item.number > 0 && item.number == last_number_ + 1, mark.present() && mark.style == last_style_,
        mark.present() && !text::is_lower(sentence.first) && sentence.breaks == 0);
    if (item.number > 0) last_number_ = item.number;
    if (mark.present()) last_style_ = mark.style;

    if (sentence.heading) section_ = text::heading_kind(text::to_utf32(sentence.plain));
    in_item_ = mark.present() || (in_item_ && sentence.breaks == 0);
    add(in_item_, section_ == 's', section_ == 'w' || section_ == 'c', section_ == 'q', section_ == 'm');
  }

  void shape(std::size_t i) {
    const Sentence& sentence = side_.outline[i];
    const auto words = static_cast<float>(sentence.count_words());
    const auto numbers = std::ranges::count_if(sentence.words, [](const text::Word& word) {
      return !word.folded.empty() && text::is_digit(word.folded[0]);
    });
    const bool asks = std::ranges::count(sentence.words, "?", &text::Word::folded) > 0;
    add(text::is_lower(sentence.first), sentence.first == U'"' || sentence.first == U'“',
        sentence.first == U'[' || sentence.first == U'(');
    add(asks, sentence.last == U':', sentence.last == U'"' || sentence.last == U'”', sentence.closed,
        sentence.link);
    add(std::log1p(words) - 2.5F, words < 3, static_cast<float>(numbers) / (words + 1));
    add(side_.quoted[i], side_.roles[i] == Role::lead_in, side_.roles[i] == Role::placeholder);
  }

  void place(std::size_t i) {
    const auto count = static_cast<float>(side_.size());
    const auto paragraphs = static_cast<float>(side_.paragraphs.size());
    add((static_cast<float>(i) + 0.5F) / count - 0.5F, i == 0, i + 1 == side_.size(), std::log(count) - 3);
    add(paragraphs / count, blank_lines_ <= 1, static_cast<float>(marks_) / paragraphs,
        side_.outline[i].paragraph + 1 == side_.paragraphs.size());
  }

  void cohesion(std::size_t i) {
    const std::size_t paragraph = side_.outline[i].paragraph;
    add(i > 0 ? 2 * cosine(side_.sentences[i], side_.sentences[i - 1]) : 0,
        i > 1 ? 2 * cosine(side_.sentences[i], side_.sentences[i - 2]) : 0,
        paragraph > 0 ? 2 * cosine(side_.paragraphs[paragraph], side_.paragraphs[paragraph - 1]) : 0);
  }

 private:
  const ReadSide& side_;
  std::vector<float>& cues_;
  int marks_ = 0;
  int blank_lines_ = 0;
  int last_number_ = 0;
  Style last_style_ = Style::none;
  char section_ = 0;
  bool in_item_ = false;
};

}  // namespace

Table sentence_cues(const Reading& reading, Labelling labelling) {
  Table table{reading[review_side].size() + reading[rebuttal_side].size(), cue_count, {}};
  for (const std::size_t side : {review_side, rebuttal_side}) {
    CueWriter writer(reading[side], table.values);
    for (std::size_t i = 0; i < reading[side].size(); ++i) {
      writer.layout(i);
      writer.list(i);
      writer.shape(i);
      writer.place(i);
      writer.cohesion(i);
      writer.add(side == review_side, side == rebuttal_side, reading[rebuttal_side].size() == 0,
                 labelling == Labelling::first_release, labelling == Labelling::disapere,
                 reading[side].outline[i].words.empty(),
                 !reading[side].outline[i].mark.numbers.empty() &&
                     reading[side].outline[i].mark.numbers[0].kind == 'w',
                 reading[side].outline[i].mark.numbers.size() > 1, reading[side].starts_paragraph(i));
    }
  }
  if (table.values.size() != table.rows * cue_count)
    throw failure("cue_count should be {}", table.values.size() / table.rows);
  return table;
}

}  // namespace argmine::reviews
