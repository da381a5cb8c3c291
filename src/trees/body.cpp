#include "trees/body.h"

#include <algorithm>
#include <span>

#include "text/list_marks.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::trees {
namespace {

constexpr std::size_t longest_heading = 14;  // in words
constexpr std::size_t shortest_statement = 6;
constexpr std::size_t longest_reference = 45;

struct Paragraph {
  Span span;
  std::vector<std::string> words;  // folded, without marks
  text::ListMark mark;
  char32_t last = 0;  // before any closing quote or bracket
  std::size_t sentences = 0;
  bool states = false;  // a full stop ends a sentence within it, which is more than "Part I. Trees" has
  bool cites = false;
  bool byline = false;
};

bool is_year(const std::string& word) {
  return word.size() == 4 && (word.starts_with("1") || word.starts_with("20")) &&
         std::ranges::all_of(word, text::is_digit);
}

// A reference sets its year apart, where a sentence has "in 1998" or "the 1998 law".
bool has_bare_year(const discourse::Reading& reading, std::span<const text::Word> words) {
  for (std::size_t i = 2; i < words.size(); ++i) {
    if (is_year(words[i].folded) && !text::is_lower(reading.text[words[i - 1].span.start])) return true;
  }
  return false;
}

// "[3] ...", a web address with few words, or an author with initials and a year: "Gehl, J. (2010)."
bool looks_like_citation(const discourse::Reading& reading, discourse::WordRange range,
                         const Paragraph& paragraph) {
  if (range.size() < 3 || paragraph.words.size() > longest_reference) return false;
  const auto words = std::span(reading.words).subspan(range.first, range.size());
  if (words[0].folded == "[" && words[2].folded == "]" && text::is_digit(words[1].folded[0])) return true;
  for (std::size_t i = 0; i < std::min<std::size_t>(3, paragraph.words.size()); ++i) {
    if (paragraph.words[i].starts_with("http") || paragraph.words[i] == "www") return true;
  }
  bool initial = false;
  for (std::size_t i = 1; i + 1 < std::min<std::size_t>(words.size(), 7); ++i) {
    initial = initial || (words[i].span.size() == 1 && text::is_upper(reading.text[words[i].span.start]) &&
                          words[i + 1].folded == ".");
  }
  return initial && has_bare_year(reading, words);
}

// "By A. Writer." or "Автор: И. Иванов", but not "By then it will be too late."
bool looks_like_byline(const discourse::Reading& reading, discourse::WordRange range) {
  static const text::WordList openers("by author автор авторы");
  std::vector<const text::Word*> words;
  for (std::size_t i = range.first; i < range.end; ++i) {
    if (!reading.words[i].punctuation) words.push_back(&reading.words[i]);
  }
  return !words.empty() && words.size() <= 8 && openers.contains(words[0]->folded) &&
         (words.size() == 1 || !text::is_lower(reading.text[words[1]->span.start]));
}

Paragraph describe(const discourse::Reading& reading, Span span) {
  const std::u32string_view content = text::slice(reading.text, span);
  Paragraph paragraph{span, {}, text::read_list_mark(content)};
  const std::size_t last = content.find_last_not_of(U"\"'”’»)]*_");
  if (last != std::u32string_view::npos) paragraph.last = content[last];
  const discourse::WordRange range = reading.words_in(span);
  for (std::size_t i = range.first; i < range.end; ++i) {
    if (reading.breaks[i] != discourse::Break::none) {
      ++paragraph.sentences;
      if (paragraph.words.size() >= shortest_statement && reading.words[i - 1].folded == ".")
        paragraph.states = true;
    }
    if (!reading.words[i].punctuation) paragraph.words.push_back(reading.words[i].folded);
  }
  paragraph.cites = looks_like_citation(reading, range, paragraph);
  paragraph.byline = looks_like_byline(reading, range);
  return paragraph;
}

bool ends_in(const Paragraph& paragraph, std::u32string_view marks) {
  return marks.find(paragraph.last) != std::u32string_view::npos;
}

bool is_prose(const Paragraph& paragraph) {
  return paragraph.words.size() > longest_heading || paragraph.states || ends_in(paragraph, U".!?…");
}

bool opens_references(const Paragraph& paragraph) {
  static const text::WordList names(
      "references bibliography sources cited footnotes endnotes литература литературы "
      "библиография источники источников примечания");
  const bool label = paragraph.words.size() == 1 || (paragraph.words.size() <= 3 && !is_prose(paragraph));
  return label && names.contains(paragraph.words.back());
}

bool is_heading(const Paragraph& paragraph) {
  if (paragraph.mark.heading) return true;
  if (is_prose(paragraph) || paragraph.mark.style == text::ListMark::Style::bullet) return false;
  // A numbered line of some length is an item of a list, and one that ends in a colon leads into a list.
  return paragraph.words.size() <= 4 || !(paragraph.mark.present() || ends_in(paragraph, U":;"));
}

// A title may ask or exclaim, but a first line that ends in a full stop is a sentence of the text.
bool is_title(const Paragraph& first, const Paragraph& next) {
  return is_heading(first) ||
         (first.words.size() <= longest_heading && first.sentences == 1 && ends_in(first, U"?!") &&
          (next.sentences > 1 || is_heading(next) || next.byline));
}

}  // namespace

Body find_body(const discourse::Reading& reading) {
  std::vector<Paragraph> paragraphs;
  paragraphs.reserve(reading.paragraphs.size());
  for (const Span span : reading.paragraphs) paragraphs.push_back(describe(reading, span));
  std::erase_if(paragraphs, [](const Paragraph& paragraph) { return paragraph.words.empty(); });
  Body everything;
  for (const Paragraph& paragraph : paragraphs) everything.paragraphs.push_back(paragraph.span);
  if (paragraphs.empty()) return {reading.paragraphs};
  if (paragraphs.size() == 1 || std::ranges::none_of(paragraphs, is_prose)) return everything;

  const auto second_paragraph = std::next(paragraphs.begin());
  const bool titled = is_title(paragraphs.front(), *second_paragraph);
  paragraphs.erase(std::find_if(second_paragraph, paragraphs.end(), opens_references), paragraphs.end());
  while (paragraphs.size() > 1 && paragraphs.back().cites) paragraphs.pop_back();
  Body body;
  if (titled) body.title = paragraphs.front().span;
  for (std::size_t i = titled ? 1 : 0; i < paragraphs.size(); ++i) {
    const bool at_an_end = body.paragraphs.empty() || i + 1 == paragraphs.size();
    if (!is_heading(paragraphs[i]) && !(at_an_end && paragraphs[i].byline))
      body.paragraphs.push_back(paragraphs[i].span);
  }
  return body.paragraphs.empty() ? everything : body;
}

}  // namespace argmine::trees
