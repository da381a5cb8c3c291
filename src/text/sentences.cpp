#include "text/sentences.h"

#include <algorithm>

#include "text/headings.h"
#include "text/list_marks.h"
#include "text/paragraphs.h"
#include "text/pattern.h"
#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace argmine::text {
namespace {

constexpr auto npos = std::u32string_view::npos;
constexpr std::u32string_view stops = U".?!…。？！";
constexpr std::u32string_view closers = U"\"'”’»)]}*_";
constexpr std::u32string_view openers = U"\"'“‘«„([{*_";

// These never end a sentence.
const WordList leading_abbreviations(
    "e.g eg i.e ie cf cp vs v.s viz w.r.t wrt s.t a.k.a w.l.o.g dr prof mr mrs ms st mt approx incl esp "
    "т.е т.к т.н напр им проф акад ул ср см");
// These end one only before a word that usually opens a sentence.
const WordList abbreviations(
    "al fig figs eq eqs eqn eqns equ sec secs sect tab tbl alg algo app appx thm prop def lem cor ch chap "
    "ref "
    "refs no nos vol pp pg p ln para par resp etc inc ltd corp jr sr ca avg acc max min std proc conf int "
    "suppl supp jan feb aug sept oct nov dec рис табл стр гл г гг в вв др тыс млн млрд руб т п с");
const WordList sentence_openers(
    "the this that these those it its we our i in however moreover furthermore also but there they as for if "
    "a an so thus therefore what why how is are do does can could would please while although since you your "
    "here then hence yet and note overall such with to when thank thanks "
    "это этот эта эти в на но и а мы я он она они однако поэтому если так как при по");
// A number right after these and a full stop is theirs: "Table.2".
const WordList numbered_things(
    "figure table section equation line lines page chapter appendix theorem lemma algorithm step version");

bool is_one_of(char32_t c, std::u32string_view characters) { return characters.find(c) != npos; }

// Splits one paragraph.
class Splitter {
 public:
  explicit Splitter(std::u32string_view text) : text_(text), quote_depth_(read_list_mark(text).quote_depth) {}

  std::vector<Span> split() {
    std::vector<Span> sentences;
    for (std::size_t start = 0; start < text_.size();) {
      const Span sentence = trim(text_, {start, end_of_sentence(start)});
      sentences.push_back(sentence);
      start = trim(text_, {sentence.end, text_.size()}).start;
    }
    return sentences;
  }

 private:
  char32_t at(std::size_t i) const { return i < text_.size() ? text_[i] : U' '; }

  // The next word's start, past the ">" that begins each line of a wrapped quotation.
  std::size_t next_word(std::size_t i) const {
    bool line_start = false;
    for (; i < text_.size() && (is_space(text_[i]) || (line_start && quote_depth_ > 0 && text_[i] == U'>'));
         ++i) {
      line_start = line_start || is_line_break(text_[i]);
    }
    return i;
  }

  // The end of the formula or the code that opens at `i`, or `i` if none does. Dollars follow Pandoc's
  // rule, which leaves "$5 or $6" alone.
  std::size_t end_of_formula(std::size_t i) const {
    const std::u32string_view rest = text_.substr(i, 400);
    for (const auto& [open, close] : {std::pair{U"$$", U"$$"}, {U"\\(", U"\\)"}, {U"\\[", U"\\]"}}) {
      if (!rest.starts_with(open)) continue;
      const std::size_t end = rest.find(close, 2);
      return end == npos ? i : i + end + 1;
    }
    if (!is_one_of(rest[0], U"$`") || at(i + 1) == U'`' || (i > 0 && is_one_of(text_[i - 1], U"\\`")))
      return i;
    const std::size_t end = rest.find(rest[0], 1);
    if (end == npos) return i;
    const bool tight = !is_space(rest[1]) && !is_space(rest[end - 1]) && !is_digit(at(i + end + 1));
    const bool spaced = is_space(rest[1]) && is_space(rest[end - 1]);
    if (rest[0] == U'`' && rest.substr(0, end).find(U'\'') != npos)
      return i;  // `quotes' in the manner of TeX
    return tight || spaced ? i + end : i;
  }

  // The word before the full stop at `stop`, with its inner stops: "w.r.t".
  std::u32string_view word_before(std::size_t stop) const {
    std::size_t start = stop;
    while (start > 0 && stop - start < 24 &&
           (is_letter_or_digit(text_[start - 1]) || is_mark(text_[start - 1]) || text_[start - 1] == U'.'))
      --start;
    return slice(text_, {start, stop});
  }

  bool opens_sentence(std::size_t i) const {
    while (is_one_of(at(i), openers)) ++i;
    std::size_t end = i;
    while (is_letter(at(end)) && end < i + 16) ++end;
    return is_upper(at(i)) && at(end) != U'.' && sentence_openers.contains(fold(slice(text_, {i, end})));
  }

  // Whether an item of a run-in list starts at `i`. A citation such as "[3]" is none.
  bool opens_item(std::size_t i) const {
    const ListMark mark = read_list_mark(text_.substr(i, 80));
    return (mark.present() && at(i) != U'[') || mark.heading || mark.quote_depth > 0;
  }

  bool stop_ends_sentence(std::size_t stop, std::size_t end, std::size_t next) const {
    std::size_t first = next;
    while (is_one_of(at(first), openers)) ++first;
    const bool lower = is_lower(at(first)) && !opens_item(next);
    if (is_one_of(at(next), U",;:.)]")) return false;
    const bool enclosed = is_one_of(text_[end - 1], closers);
    if (text_[stop] != U'.') return !(lower && (enclosed || text_[stop] == U'…'));
    if (at(stop + 1) == U'.') return !lower;

    const std::u32string_view word = word_before(stop);
    const std::string folded = fold(word);
    if (leading_abbreviations.contains(folded)) return enclosed && opens_sentence(next);
    const bool initial = !word.empty() && is_letter(word.back()) &&
                         (word.size() == 1 ? is_upper(word[0]) : word[word.size() - 2] == U'.');
    if (initial || abbreviations.contains(folded)) {
      if (folded == "etc" || enclosed) return is_upper(at(first)) || (!lower && opens_item(next));
      return opens_sentence(next) || (is_one_of(at(next), U"-*•>#") && opens_item(next));
    }
    // Some people write all in lower case, so a full stop after a whole word counts even then.
    return !lower || (!enclosed && (word.size() > 3 || word.empty() || !is_letter(word.back())));
  }

  // The end of the citation or note marks that stand right after the stop, or `end` if there are none:
  // "beetles.12", "larvae.[3, 4]", "catch.⁴".
  std::size_t end_of_citation(std::size_t stop, std::size_t end) const {
    static const Pattern marks(
        R"(\A(?:(?:\[\^?\d[\d,;–— -]*\]|\(\d[\d,;–— -]*\)|\$?\^\{[^}]*\}\$?|\$?\^\d+[$^]?|<sup>[^<]*</sup>|)"
        R"([⁰¹²³⁴-⁹†‡][⁰¹²³⁴-⁹⁻˒,–-]*)[,–-]?)+(?=\s))");
    static const Pattern bare(R"(\A\d{1,3}(?:[,–-]\d{1,3})*(?=\s))");
    if (is_space(at(end)) || is_letter(at(end))) return end;
    const std::u32string_view rest = text_.substr(end, 60);
    std::optional<Pattern::Match> match;
    if (is_digit(at(end))) {
      // After a digit or a short word, it is rather a decimal or a label: "3.12", "A.2".
      const std::u32string_view word = word_before(stop);
      const std::string folded = fold(word);
      const bool after_word = word.size() > 2 && std::ranges::all_of(word, is_letter) &&
                              !abbreviations.contains(folded) && !numbered_things.contains(folded);
      if (after_word || (stop > 0 && is_one_of(text_[stop - 1], U")]%”")) ||
          is_one_of(text_[end - 1], closers))
        match = bare.find(rest);
    } else {
      match = marks.find(rest);
    }
    if (!match) return end;
    std::size_t first = next_word(end + match->span.end);
    while (is_one_of(at(first), openers)) ++first;
    return is_upper(at(first)) ? end + match->span.end : end;
  }

  // "Weaknesses: 1. The ..." and "I have two concerns: - The ...", once line breaks are lost.
  bool colon_ends_sentence(std::size_t body, std::size_t colon, std::size_t next) const {
    const ListMark mark = read_list_mark(text_.substr(next, 80));
    if (mark.present() && at(next) != U'[') {
      return mark.style == ListMark::Style::bullet ||
             (mark.numbers[0].number == 1 && !is_lower(at(next + mark.length)));
    }
    if (colon - body > 24 || is_lower(at(next))) return false;
    std::vector<std::string> words;
    for (Word& word : split_words(slice(text_, {body, colon}))) words.push_back(std::move(word.folded));
    return words.size() <= 2 && names_a_part(words);
  }

  std::size_t end_of_sentence(std::size_t start) const {
    const std::size_t body = start + read_list_mark(text_.substr(start, 80)).length;
    std::size_t bracket_until = 0;
    for (std::size_t i = body; i < text_.size(); ++i) {
      const char32_t c = text_[i];
      if (is_one_of(c, U"$`\\")) i = end_of_formula(i);
      if (c == U'(' && i > body)
        bracket_until = std::max(bracket_until, i + text_.substr(i, 48).find(U')') + 1);
      if (c == U'•' && i > body) return i;
      if (c != U':' && !is_one_of(c, stops)) continue;

      std::size_t end = i + 1;
      while (end < text_.size() && is_one_of(text_[end], stops)) ++end;
      while (end < text_.size() && is_one_of(text_[end], c == U':' ? U"*_" : closers)) ++end;
      const std::size_t bare_end = end;
      if (c != U':') end = end_of_citation(i, end);
      const std::size_t next = next_word(end);
      if (next >= text_.size()) break;
      if (c > U'…') return end;  // Chinese and Japanese put no space after a stop.
      if (next > end && end >= bracket_until &&
          (c == U':' ? colon_ends_sentence(body, i, next) : stop_ends_sentence(i, bare_end, next))) {
        return end;
      }
      i = end - 1;
    }
    return text_.size();
  }

  std::u32string_view text_;
  int quote_depth_;
};

}  // namespace

std::vector<Span> split_sentences(std::u32string_view text) {
  std::vector<Span> sentences;
  for (const Span paragraph : split_paragraphs(text)) {
    for (const Span sentence : Splitter(slice(text, paragraph)).split()) {
      sentences.push_back({paragraph.start + sentence.start, paragraph.start + sentence.end});
    }
  }
  return sentences;
}

}  // namespace argmine::text
