#include "text/lost_breaks.h"

#include <algorithm>

#include "text/list_marks.h"
#include "text/sentences.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::text {
namespace {

// A shorter text may well have been one line all along.
constexpr std::size_t shortest_flat_text = 300;

const WordList line_openers(
    "we the in our thank thanks as this these regarding it to for first what how why you your while indeed "
    "yes "
    "there note since please my although though if however overall");
const WordList labels("a q answer response reply question");

std::string first_word(std::u32string_view text) {
  return fold(text.substr(0, std::ranges::find_if_not(text, is_letter) - text.begin()));
}

// The length of the list mark or the label at the start of `text`.
std::size_t lead_length(std::u32string_view text) {
  const std::size_t mark = read_list_mark(text.substr(0, 80)).length;
  const std::u32string_view rest = text.substr(mark, 16);
  const std::string word = first_word(rest);
  const bool label =
      labels.contains(word) && is_upper(rest[0]) && rest.substr(word.size()).starts_with(U": ");
  return mark + (label ? word.size() + 2 : 0);
}

// `before` is the last character of the word before `rest`.
bool starts_a_line(char32_t before, std::u32string_view rest) {
  if (std::u32string_view(U",([“‘-–—=").find(before) != std::u32string_view::npos) return false;
  const ListMark mark = read_list_mark(rest.substr(0, 80));
  const std::size_t lead = lead_length(rest);
  if (lead >= rest.size() || !is_upper(rest[lead])) return false;
  if (mark.present() || mark.heading || mark.quote_depth > 0) {
    // "see Q2 The" and "in [3] The" cite an item; they do not start one.
    return rest[0] != U'[' &&
           (mark.numbers.empty() || !is_letter_or_digit(rest[std::max<std::size_t>(mark.length, 2) - 2]));
  }
  if (lead > mark.length) return true;
  const std::string word = first_word(rest);
  const std::size_t next = rest.substr(0, 24).find(U' ') + 1;
  return line_openers.contains(word) && word.size() > 1 && is_lower(rest[1]) && next > 0 &&
         next < rest.size() && is_lower(rest[next]);
}

void cut(std::u32string_view text, Span sentence, std::vector<Span>& pieces) {
  std::size_t body = sentence.start + lead_length(slice(text, sentence));
  char32_t before = 0;  // none until the piece has a word of its own
  for (std::size_t i = body; i < sentence.end; ++i) {
    if (is_space(text[i]) || i < body) continue;
    if (before != 0 && is_space(text[i - 1]) && starts_a_line(before, slice(text, {i, sentence.end}))) {
      pieces.push_back(trim(text, {sentence.start, i}));
      sentence.start = i;
      body = i + lead_length(slice(text, sentence));
      before = 0;
    }
    if (i >= body) before = text[i];
  }
  pieces.push_back(sentence);
}

}  // namespace

std::vector<Span> split_passage(std::u32string_view text) {
  std::vector<Span> sentences = split_sentences(text);
  const std::u32string_view content = slice(text, trim(text, {0, text.size()}));
  if (content.size() < shortest_flat_text || std::ranges::any_of(content, is_line_break)) return sentences;
  std::vector<Span> pieces;
  for (const Span sentence : sentences) cut(text, sentence, pieces);
  return pieces;
}

}  // namespace argmine::text
