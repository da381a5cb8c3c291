#include "reviews/letters/typed_styles.h"

#include <algorithm>
#include <map>

#include "text/paragraphs.h"
#include "text/unicode.h"

namespace argmine::letters {
namespace {

using Spans = std::vector<StyledSpan>;

// A run of stars or underscores opens before a word and closes after one.
void add_emphasis(std::u32string_view letter, Span paragraph, Spans& styles) {
  std::map<std::u32string_view, std::size_t> open;
  for (std::size_t i = paragraph.start; i < paragraph.end;) {
    const std::size_t start = i++;
    if (letter[start] != U'*' && letter[start] != U'_') continue;
    while (i < paragraph.end && letter[i] == letter[start]) ++i;
    const std::u32string_view run = letter.substr(start, i - start);
    const char32_t before = start > paragraph.start ? letter[start - 1] : U' ';
    const char32_t after = i < paragraph.end ? letter[i] : U' ';
    // The star of "p < 0.05*" must not end italics that reach to the paragraph's end.
    const bool wraps = open.contains(run) && open[run] == paragraph.start && i < paragraph.end &&
                       text::slice(letter, paragraph).ends_with(run) && text::is_digit(before);
    if (open.contains(run) && !wraps && !text::is_space(before) && !text::is_letter_or_digit(after)) {
      if (run.size() != 2) styles.push_back({{open[run], i}, "italics"});
      if (run.size() != 1) styles.push_back({{open[run], i}, "bold"});
      open.erase(run);
    } else if (!text::is_space(after) && !text::is_letter_or_digit(before)) {
      open.emplace(run, start);
    } else if (start == paragraph.start && run.size() > 1) {
      open.emplace(run.substr(1), start);  // The last star is a bullet.
    }
  }
}

// Marks around most of a paragraph. A label may stand before them.
void add_quotation_marks(std::u32string_view letter, Span paragraph, Spans& styles) {
  const std::u32string_view words = text::slice(letter, paragraph);
  const std::size_t first = words.starts_with(U'‘') ? 0 : words.find_first_of(U"\"“«");
  const std::size_t last = words.find_last_of(words.starts_with(U'‘') ? U"’" : U"\"”»");
  if (first != std::u32string_view::npos && last != std::u32string_view::npos && first < 30 &&
      2 * (last - first) > words.size())
    styles.push_back({{paragraph.start + first, paragraph.start + last + 1}, "quotation marks"});
}

void add_tags(std::u32string_view letter, Spans& styles) {
  constexpr std::size_t longest_tag = 100;
  std::map<std::u32string_view, StyledSpan> open;
  for (std::size_t i = letter.find(U'<'); i != std::u32string_view::npos; i = letter.find(U'<', i + 1)) {
    const std::size_t size = letter.substr(i, longest_tag).find(U'>');
    if (size == std::u32string_view::npos || size < 2) continue;
    const bool closes = letter[i + 1] == U'/';
    const std::u32string_view tag = letter.substr(i + (closes ? 2 : 1), size - (closes ? 2 : 1));
    const std::u32string_view name = tag.substr(0, tag.find(U' '));
    if (!closes) {
      open[name] = {{i, i}, "<" + text::squeeze(tag) + ">"};
    } else if (const auto found = open.extract(name)) {
      styles.push_back({{found.mapped().span.start, i + size + 1}, found.mapped().style});
    }
  }
}

}  // namespace

std::vector<StyledSpan> typed_styles(std::u32string_view letter) {
  Spans styles;
  for (const Span paragraph : text::split_paragraphs(letter)) {
    std::size_t line = paragraph.start;
    while (line > 0 && !text::is_line_break(letter[line - 1]) && text::is_space(letter[line - 1])) --line;
    const std::u32string_view indent = text::slice(letter, {line, paragraph.start});
    if (indent.size() > 1 || indent == U"\t") styles.push_back({paragraph, "indentation"});
    if (letter[paragraph.start] == U'>') styles.push_back({paragraph, "\">\""});
    if (letter[paragraph.start] == U'#' &&
        !text::is_digit(text::slice(letter, paragraph).substr(0, 2).back()))
      styles.push_back({paragraph, "heading"});
    add_emphasis(letter, paragraph, styles);
    add_quotation_marks(letter, paragraph, styles);
  }
  add_tags(letter, styles);
  return styles;
}

}  // namespace argmine::letters
