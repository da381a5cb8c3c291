#include "trees/essay/body.h"

#include <algorithm>
#include <span>

#include "text/headings.h"
#include "text/list_marks.h"
#include "text/reference_lists.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace argmine::trees {
namespace {

constexpr std::size_t longest_heading = 14;  // in words
constexpr std::size_t shortest_statement = 6;

struct Paragraph {
  Span span;
  std::vector<std::string> words;  // folded, without marks
  text::ListMark mark;
  char32_t first = 0;
  char32_t last = 0;  // before any closing quote or bracket
  std::size_t sentences = 0;
  bool states = false;  // a full stop ends a sentence within it, which is more than "Part I. Trees" has
  bool byline = false;
};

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
  if (paragraph.mark.length < content.size()) paragraph.first = content[paragraph.mark.length];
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
  paragraph.byline = looks_like_byline(reading, range);
  return paragraph;
}

bool ends_in(const Paragraph& paragraph, std::u32string_view marks) {
  return marks.find(paragraph.last) != std::u32string_view::npos;
}

bool is_prose(const Paragraph& paragraph) {
  return paragraph.words.size() > longest_heading || paragraph.states || ends_in(paragraph, U".!?…");
}

bool is_heading(const Paragraph& paragraph) {
  using Form = text::HeadingForm;
  const Form form = text::heading_form(
      {paragraph.mark, paragraph.words.size(), paragraph.first, paragraph.last, is_prose(paragraph), true});
  if (form == Form::marked) return true;
  // A bullet argues however short it is, and so does a clause that leads into a list.
  return form != Form::none && paragraph.mark.style != text::ListMark::Style::bullet &&
         (form != Form::lead_in || paragraph.words.size() <= 4);
}

// A title may ask or exclaim, but a first line that ends in a full stop is a sentence of the text.
bool is_title(const Paragraph& first, const Paragraph& next) {
  return is_heading(first) ||
         (first.words.size() <= longest_heading && first.sentences == 1 && ends_in(first, U"?!") &&
          (next.sentences > 1 || is_heading(next) || next.byline));
}

}  // namespace

Body find_body(const discourse::Reading& reading) {
  Body body;
  std::vector<Paragraph> paragraphs;
  std::vector<Span> worded;
  for (const Span span : reading.paragraphs) {
    Paragraph paragraph = describe(reading, span);
    if (paragraph.words.empty()) {
      body.left_out.push_back({span, "no words"});
    } else {
      worded.push_back(span);
      paragraphs.push_back(std::move(paragraph));
    }
  }
  if (paragraphs.empty()) return {reading.paragraphs};
  Body everything{worded, body.left_out};
  if (paragraphs.size() == 1 || std::ranges::none_of(paragraphs, is_prose)) return everything;

  const std::vector<bool> listed = text::find_reference_lists(reading.text, worded);
  const auto last =
      static_cast<std::size_t>(std::find(listed.rbegin(), listed.rend(), false).base() - listed.begin());
  for (std::size_t i = 0; i < paragraphs.size(); ++i) {
    const bool at_an_end = body.paragraphs.empty() || i + 1 == last;
    const char* reason = i == 0 && is_title(paragraphs[0], paragraphs[1]) ? "title"
                         : listed[i]                                      ? "reference"
                         : at_an_end && paragraphs[i].byline              ? "byline"
                         : is_heading(paragraphs[i])                      ? "heading"
                                                                          : nullptr;
    if (reason == nullptr) {
      body.paragraphs.push_back(worded[i]);
    } else {
      body.left_out.push_back({worded[i], reason});
    }
  }
  std::ranges::sort(body.left_out, {}, [](const LeftOut& part) { return part.span.start; });
  return body.paragraphs.empty() ? everything : body;
}

}  // namespace argmine::trees
