#include "text/paragraphs.h"

#include <algorithm>

#include "text/list_marks.h"
#include "text/unicode.h"

namespace argmine::text {
namespace {

struct Line {
  Span content;
  std::size_t width = 0;  // in columns, with the indent
  ListMark mark;
  bool after_blank = false;
  bool closed = false;      // ends a sentence
  bool lower = false;       // its words start in lower case
  bool structural = false;  // a rule, a table row, a fence or a LaTeX environment
  std::size_t first_word = 0;
};

// The margin of a hard-wrapped text. A line was wrapped if the next word would have taken it to `reach`.
struct Margin {
  std::size_t width = 0;
  std::size_t reach = 0;
};

Line read_line(std::u32string_view text, Span whole, Span content) {
  const std::u32string_view words = slice(text, content);
  Line line{content, 0, read_list_mark(words)};
  line.width =
      std::ranges::count_if(slice(text, {whole.start, content.end}), [](char32_t c) { return !is_mark(c); });
  const std::size_t last = words.find_last_not_of(U"\"'”’»)]*_");
  line.closed = last != std::u32string_view::npos &&
                std::u32string_view(U".?!…").find(words[last]) != std::u32string_view::npos;
  const std::u32string_view body = words.substr(std::min(words.find_first_not_of(U"> "), words.size()));
  line.lower = !body.empty() && is_lower(body[0]);
  line.first_word = std::ranges::find_if(body, is_space) - body.begin();
  line.structural = (body.size() > 2 && body.find_first_not_of(U"-=_*#~— ") == std::u32string_view::npos) ||
                    body.starts_with(U"|") || body.starts_with(U"```") || body.starts_with(U"\\begin") ||
                    body.starts_with(U"\\end");
  return line;
}

std::vector<Line> read_lines(std::u32string_view text) {
  std::vector<Line> lines;
  bool blank = true;
  for (std::size_t start = 0; start < text.size();) {
    std::size_t end = start;
    while (end < text.size() && !is_line_break(text[end])) ++end;
    const Span content = trim(text, {start, end});
    if (content.size() > 0) {
      lines.push_back(read_line(text, {start, end}, content));
      lines.back().after_blank = blank;
    }
    blank = slice(text, content).find_first_not_of(U"> ") == std::u32string_view::npos;
    // A line of ">" alone is the blank line of a quotation, and goes with what it follows.
    if (blank && content.size() > 0 && lines.size() > 1) {
      lines.pop_back();
      lines.back().content.end = content.end;
    }
    start = end + (text.substr(end).starts_with(U"\r\n") ? 2 : 1);
  }
  return lines;
}

std::size_t reach_of(const Line& line, const Line& next) { return line.width + 1 + next.first_word; }

bool breaks_a_sentence(const Line& line, const Line& next) {
  return !line.closed && next.lower && !next.mark.present() && !next.after_blank;
}

// Lines that stop in mid-sentence at about one width betray a margin. With a PDF's proportional type the
// widths scatter, so `reach` is a low quantile and not the margin itself.
Margin find_margin(const std::vector<Line>& lines) {
  std::vector<std::size_t> widths;
  std::vector<std::size_t> reaches;
  for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
    if (!breaks_a_sentence(lines[i], lines[i + 1]) || lines[i].width < 25 || lines[i].width > 160) continue;
    widths.push_back(lines[i].width);
    reaches.push_back(reach_of(lines[i], lines[i + 1]));
  }
  if (widths.size() < 2) return {};
  std::ranges::sort(widths);
  std::ranges::sort(reaches);
  const std::size_t median = widths[widths.size() / 2];
  const std::size_t width = *std::prev(std::ranges::upper_bound(widths, median + median / 5));
  if (reaches[reaches.size() / 3] * 5 < width * 4) return {};
  return {width, std::clamp(reaches[reaches.size() / 8], width * 4 / 5, width + 1)};
}

bool starts_an_item(std::u32string_view text, const Line& line, const Line& next) {
  if (!next.mark.present()) return false;
  const char32_t last = text[line.content.end - 1];
  if (line.closed || last == U':' || last == U';') return true;
  // "... as in Table" / "2. The" is wrapped prose, while a bullet or a number after an item is an item.
  return next.mark.style == ListMark::Style::bullet || next.mark.style == line.mark.style;
}

bool continues(std::u32string_view text, const Line& line, const Line& next, const Margin& margin) {
  if (next.after_blank || line.structural || next.structural || line.mark.heading || next.mark.heading)
    return false;
  if (next.mark.quote_depth > line.mark.quote_depth || starts_an_item(text, line, next)) return false;
  if (breaks_a_sentence(line, next) && text[line.content.end - 1] != U':' && line.width >= 40) return true;
  // An e-mail repeats ">" on each line of a quotation, so a line without it starts the reply.
  if (next.mark.quote_depth < line.mark.quote_depth && !next.lower) return false;
  if (margin.width == 0 || line.width > margin.width + margin.width / 10) return false;
  const bool pause = line.closed || next.mark.present() || text[line.content.end - 1] == U':';
  return reach_of(line, next) >= (pause ? margin.reach : margin.reach * 9 / 10);
}

}  // namespace

std::vector<Span> split_paragraphs(std::u32string_view text) {
  const std::vector<Line> lines = read_lines(text);
  const Margin margin = find_margin(lines);
  std::vector<Span> paragraphs;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (i > 0 && continues(text, lines[i - 1], lines[i], margin)) {
      paragraphs.back().end = lines[i].content.end;
    } else {
      paragraphs.push_back(lines[i].content);
    }
  }
  return paragraphs;
}

}  // namespace argmine::text
