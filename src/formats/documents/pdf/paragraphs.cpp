#include "formats/documents/pdf/paragraphs.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/documents/pdf/hyphens.h"
#include "formats/documents/styled_text.h"
#include "text/list_marks.h"
#include "text/pattern.h"

namespace argmine::formats::pdf {
namespace {

using Paragraph = std::vector<const Line*>;

bool same_size(const Line& one, const Line& other) {
  return std::abs(one.size - other.size) < 0.07 * one.size;
}

// From one baseline down to the next, in ems. There is none to another column or page.
std::optional<double> pitch_between(const Line& line, const Line& next) {
  if (line.page != next.page || next.baseline <= line.baseline || next.column_left >= line.column_right ||
      line.column_left >= next.column_right)
    return std::nullopt;
  return (next.baseline - line.baseline) / std::max(line.size, next.size);
}

// Where `line` would have ended with the first word of `next`.
double reach_with(const Line& line, const Line& next) {
  const std::size_t word = next.words[0] >= 0x3000 ? 1 : std::min(next.words.find(U' '), next.words.size());
  const double letter =
      std::min((next.right - next.left) / static_cast<double>(next.words.size()), next.size);
  return line.right + letter * static_cast<double>(word + 1);
}

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

// How the file sets its text, as learned from the lines that plainly wrap.
class Setting {
 public:
  explicit Setting(const std::vector<Line>& lines) {
    std::vector<double> pitches;
    std::map<Key, std::vector<double>> wrapped, rights, lefts;
    for (std::size_t k = 0; k < lines.size(); ++k) {
      const Line& line = lines[k];
      rights[key_of(line)].push_back(line.right);
      lefts[key_of(line)].push_back(line.left);
      if (k + 1 == lines.size() || line.spread || line.words.size() < 15 || !runs_on(line, lines[k + 1]))
        continue;
      wrapped[key_of(line)].push_back(line.right);
      if (const auto pitch = pitch_between(line, lines[k + 1])) pitches.push_back(*pitch);
    }
    if (!pitches.empty()) pitch_ = quantile(pitches, 0.5);
    for (const Line& line : lines) {
      const Key key = key_of(line);
      if (margins_.contains(key)) continue;
      const double longest = quantile(rights[key], 0.95);
      // Where no line is seen to wrap, the margins are taken to be equal, unless several lines end together.
      const double mirrored = line.column_right - (quantile(lefts[key], 0.1) - line.column_left);
      const auto ending_there =
          std::ranges::count_if(rights[key], [&](double right) { return right > longest - 2 * line.size; });
      margins_[key] =
          wrapped.contains(key) ? std::max(quantile(wrapped[key], 0.95), quantile(rights[key], 0.8))
          : ending_there > 1 && longest > 0.85 * mirrored ? longest
                                                          : std::max(longest + 4 * line.size, mirrored);
    }
    int lead = 0;
    for (std::size_t k = 1; k < lines.size(); ++k) {
      const auto pitch = pitch_between(lines[k - 1], lines[k]);
      if (!pitch || !ends_sentence(lines[k - 1].words)) continue;
      lead += is_gap(*pitch) ? 1 : lines[k - 1].right < margin(lines[k - 1]) - 10 * lines[k].size ? -2 : 0;
    }
    spaced_ = lead > 1;
  }

  double margin(const Line& line) const { return margins_.at(key_of(line)); }
  bool is_gap(double pitch) const { return pitch > pitch_ + 0.22; }
  // White space parts its paragraphs, so a line that falls a little short ends none.
  bool spaced() const { return spaced_; }

 private:
  using Key = std::pair<double, double>;
  static Key key_of(const Line& line) {
    return {std::round(line.column_left / 30), std::round(line.column_right / 30)};
  }

  double pitch_ = 1.3;
  std::map<Key, double> margins_;
  bool spaced_ = false;
};

// The look of nearly all of a line's letters.
std::optional<Look> look_of(const Line& line) {
  const Look look = line.looks[line.looks.size() / 2];
  if (10 * std::ranges::count(line.looks, look) < 9 * std::ssize(line.looks)) return std::nullopt;
  return look;
}

// Whether the next word would not have fitted on the paragraph's last line.
bool is_full(const Paragraph& paragraph, const Line& next, const Setting& setting, bool leniently) {
  const Line& line = *paragraph.back();
  // Justified lines end together.
  if (std::abs(line.right - next.right) < 0.05 * line.size && line.right - line.left > 15 * line.size &&
      !ends_sentence(next.words))
    return true;
  double margin = setting.margin(line);
  if (paragraph.size() > 1) {
    // A quotation has a margin of its own, which the line above shows.
    const Line& above = *paragraph[paragraph.size() - 2];
    if (pitch_between(above, line)) {
      if (std::abs(above.right - line.right) < 0.1 * line.size) return true;
      if (above.column_right == line.column_right)
        margin = std::min(margin, reach_with(above, line) + 2 * line.size);
    }
  }
  return reach_with(line, next) > margin - (leniently ? 0.15 * (margin - line.left) : 0);
}

bool continues(const Paragraph& paragraph, const Line& next, const Setting& setting) {
  static const text::Pattern label(
      R"(^(?-i:\p{Lu})[\p{L}'’]*(?: [\p{L}'’]+){0,2}?(?: ?#?\d[\d.]*)?:(?: |$))");
  const Line& line = *paragraph.back();
  if (line.last_column != next.last_column) return false;
  // Of a table's row, only the last cell can go on. A justified line may have wide gaps too.
  const bool justified = !(line.spread && next.spread) && runs_on(line, next) &&
                         std::abs(line.right - setting.margin(line)) < 0.2 * line.size;
  if (!justified && (next.spread || (line.spread && std::abs(next.left - line.last_cell) > 0.3 * next.size)))
    return false;
  const bool closed = ends_sentence(line.words);
  const bool full = is_full(paragraph, next, setting, setting.spaced() || !closed);
  const auto pitch = pitch_between(line, next);
  const auto above =
      paragraph.size() > 1 ? pitch_between(*paragraph[paragraph.size() - 2], line) : std::nullopt;
  const bool gap = pitch && (above ? *pitch > *above + 0.22 : setting.is_gap(*pitch));
  const text::ListMark mark = text::read_list_mark(std::u32string_view(next.words).substr(0, 40));
  const bool bullet =
      mark.style == text::ListMark::Style::bullet && (next.tabbed || next.words[0] == U'•' || !full);
  if (bullet || (next.tabbed && (mark.present() || next.words.starts_with(U"o ") ||
                                 (text::is_digit(next.words[0]) && text::is_digit(line.words.back())))))
    return false;

  const bool sized_alike = same_size(line, next) || (pitch && !gap && full && !closed);
  if (runs_on(line, next) && sized_alike)
    return full ? pitch.value_or(0) < 3 || !gap : !gap && line.words.size() > 25;
  if (gap || !full || !same_size(line, next)) return false;
  if (text::is_lower(next.words[0]) && !mark.present()) return true;  // after "e.g." or a colon

  const auto look = look_of(line);
  const auto next_look = look_of(next);
  if (line.looks.back() != next.looks.front() && (closed || (look && next_look && look != next_look)))
    return false;
  const bool itemised =
      text::read_list_mark(std::u32string_view(paragraph[0]->words).substr(0, 40)).present();
  if (mark.present() && (closed || line.words.ends_with(U';') ||
                         (itemised && next.left < paragraph[0]->left + 0.5 * next.size)))
    return false;
  if (closed && label.find(std::u32string_view(next.words).substr(0, 40))) return false;

  // A first line may be indented or hang. The others start level.
  const bool same_column = line.column_left == next.column_left;
  const double shift = same_column                           ? (next.left - line.left) / next.size
                       : next.column_left > line.column_left ? (next.left - next.column_left) / next.size
                                                             : 0;
  if (!same_column) return !closed || shift < 0.6 || itemised;
  if (paragraph.size() > 1) return std::abs(shift) < 0.6 || !closed;
  return shift < 0.6 || !closed || itemised || line.tabbed || line.spread;
}

// The paragraph that footnotes or a caption in small type interrupted at the foot of a column.
std::optional<std::size_t> interrupted(const std::vector<Paragraph>& paragraphs, const Line& next) {
  if (pitch_between(*paragraphs.back().back(), next)) return std::nullopt;
  for (std::size_t back = 1; back <= std::min<std::size_t>(paragraphs.size(), 8); ++back) {
    const Line& line = *paragraphs[paragraphs.size() - back].back();
    if (line.size < 0.93 * next.size) continue;
    if (back > 1 && same_size(line, next) && runs_on(line, next)) return paragraphs.size() - back;
    break;
  }
  return std::nullopt;
}

void write_line(StyledText& out, const Line& line, std::size_t length, double body_size, bool indented) {
  for (std::size_t start = 0, end = 0; start < length; start = end) {
    const Look look = line.looks[start];
    while (end < length && line.looks[end] == look) ++end;
    Styles styles;
    if (look.bold) styles.insert("bold");
    if (look.italics) styles.insert("italics");
    if (look.colour != 0)
      styles.insert(fmt::format("colour {:06X}", static_cast<std::uint32_t>(look.colour)));
    if (line.size > 1.25 * body_size) styles.insert("heading");
    if (indented) styles.insert("indentation");
    if (line.last_column) styles.insert("a table's last column");
    out.add(line.words.substr(start, end - start), styles);
  }
}

}  // namespace

Document write_paragraphs(const std::vector<Line>& lines, double body_size) {
  const Setting setting(lines);
  std::vector<Paragraph> paragraphs;
  std::size_t open = 0;
  for (const Line& line : lines) {
    if (const auto earlier = paragraphs.empty() || open + 1 < paragraphs.size()
                                 ? std::nullopt
                                 : interrupted(paragraphs, line)) {
      open = *earlier;
    } else if (paragraphs.empty() || !continues(paragraphs[open], line, setting)) {
      open = paragraphs.size();
      paragraphs.emplace_back();
    }
    paragraphs[open].push_back(&line);
  }

  const Hyphens hyphens(lines);
  std::map<double, double> margins;  // by column
  for (const Line& line : lines) {
    double& margin = margins.try_emplace(line.column_left, line.left).first->second;
    margin = std::min(margin, line.left);
  }
  StyledText out;
  for (const Paragraph& paragraph : paragraphs) {
    // Beyond the usual indent of a first line.
    const bool indented = std::ranges::all_of(paragraph, [&](const Line* line) {
      return line->left - margins[line->column_left] > (paragraph.size() > 1 ? 0.9 : 1.8) * body_size;
    });
    for (std::size_t k = 0; k < paragraph.size(); ++k) {
      const Line& line = *paragraph[k];
      const auto joint = k + 1 < paragraph.size() ? hyphens.joint(line.words, paragraph[k + 1]->words)
                                                  : Hyphens::Joint::close;
      write_line(out, line, line.words.size() - (joint == Hyphens::Joint::drop_hyphen ? 1 : 0), body_size,
                 indented);
      if (joint == Hyphens::Joint::space) out.add(U" ", {});
    }
    out.end_line(2);
  }
  return out.finish();
}

}  // namespace argmine::formats::pdf
