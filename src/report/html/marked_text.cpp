#include "report/html/marked_text.h"

#include <algorithm>

#include "report/escape.h"
#include "text/paragraphs.h"
#include "text/unicode.h"

namespace argmine::report {

MarkedText::MarkedText(const std::string& utf8)
    : text_(text::to_utf32(utf8)), paragraphs_(text::split_paragraphs(text_)) {}

// Keeps a space at either end, which escaping would drop.
std::string MarkedText::escaped(std::size_t start, std::size_t end) const {
  if (start >= end) return "";
  const Span words = text::trim(text_, {start, end});
  if (words.size() == 0) return " ";
  return (words.start > start ? " " : "") + markup_text(text::to_utf8(text::slice(text_, words))) +
         (words.end < end ? " " : "");
}

std::string MarkedText::html(Span stretch, std::span<const Mark> marks) const {
  std::string page;
  std::size_t next = 0;
  bool opened = false;
  for (auto paragraph = std::ranges::upper_bound(paragraphs_, stretch.start, {}, &Span::end);
       paragraph != paragraphs_.end() && std::max(paragraph->start, stretch.start) < stretch.end;
       ++paragraph) {
    const Span part =
        text::trim(text_, {std::max(paragraph->start, stretch.start), std::min(paragraph->end, stretch.end)});
    if (part.size() == 0) continue;
    page += "<p>";
    std::size_t done = part.start;
    for (; next < marks.size() && marks[next].span.start < part.end; ++next, opened = false) {
      const Mark& mark = marks[next];
      const std::size_t start = std::max(mark.span.start, done);
      const std::size_t end = std::clamp(mark.span.end, start, part.end);
      page += escaped(done, start) + (opened ? mark.reopen : mark.open) + escaped(start, end) + mark.close;
      done = end;
      opened = true;
      if (mark.span.end > part.end && text::trim(text_, {part.end, mark.span.end}).size() > 0) break;
    }
    page += escaped(done, part.end) + "</p>\n";
  }
  return page;
}

}  // namespace argmine::report
