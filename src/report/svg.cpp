#include "report/svg.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/escape.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::report {
namespace {

// In ems, after Arial.
double advance(char32_t c) {
  const auto among = [&](std::u32string_view letters) {
    return letters.find(c) != std::u32string_view::npos;
  };
  if (text::is_mark(c)) return 0;
  if (c >= 0x2e80 || among(U"MW@%—ЖФШЩЮЫМ")) return 1;
  if (among(U" iljtf.,:;!'’|()[]I")) return 0.29;
  if (among(U"mwжмфшщыю")) return 0.8;
  if (among(U"r-\"")) return 0.36;
  return text::is_upper(c) ? 0.73 : 0.56;
}

double advance(char32_t c, const Font& font) { return advance(c) * font.size * (font.bold ? 1.11 : 1.03); }

std::string_view dashes(bool dashed) { return dashed ? R"( stroke-dasharray="5 4")" : ""; }

}  // namespace

double Font::width_of(std::string_view text) const {
  double width = 0;
  for (const char32_t c : text::to_utf32(text::showable(text))) width += advance(c, *this);
  return width;
}

std::vector<std::string> Font::wrap(std::string_view text, double width) const {
  const std::u32string whole = text::to_utf32(text::showable(text));
  std::vector<std::string> lines;
  for (std::u32string_view left = whole; !left.empty();) {
    std::size_t fits = 1;
    for (double used = advance(left[0], *this); fits < left.size(); ++fits) {
      used += advance(left[fits], *this);
      if (used > width) break;
    }
    const std::size_t space = fits < left.size() ? left.rfind(U' ', fits) : fits;
    const std::size_t end = space == std::u32string_view::npos ? fits : space;
    lines.push_back(text::to_utf8(left.substr(0, end)));
    left.remove_prefix(std::min(left.size(), end == space ? end + 1 : end));
  }
  return lines;
}

void Svg::box(double x, double y, double width, double height, std::string_view fill, std::string_view border,
              bool dashed) {
  shapes_ += fmt::format(
      R"(<rect x="{:.0f}" y="{:.0f}" width="{:.0f}" height="{:.0f}" rx="7" fill="{}" stroke="{}" stroke-width="1.5"{}/>)"
      "\n",
      x, y, width, height, fill, border, dashes(dashed));
}

void Svg::line(const std::string& commands, std::string_view colour, double width, bool dashed) {
  shapes_ += fmt::format(R"(<path d="{}" fill="none" stroke="{}" stroke-width="{}"{}/>)"
                         "\n",
                         commands, colour, width, dashes(dashed));
}

void Svg::arrow_up(double x, double tip, std::string_view colour) {
  shapes_ += fmt::format(R"(<path d="M{:.0f} {:.0f}l5 9h-10z" fill="{}"/>)"
                         "\n",
                         x, tip, colour);
}

void Svg::text(double x, double top, const std::vector<std::string>& lines, const Font& font) {
  double baseline = top + font.size;
  for (const std::string& line : lines) {
    shapes_ += fmt::format(R"(<text x="{:.0f}" y="{:.0f}" font-size="{}" fill="{}"{}>{}</text>)"
                           "\n",
                           x, baseline, font.size, font.colour, font.bold ? R"( font-weight="bold")" : "",
                           markup_text(line));
    baseline += font.line_height();
  }
}

void Svg::text_upwards(double x, double bottom, std::string_view line, const Font& font) {
  shapes_ += fmt::format(R"svg(<g transform="translate({:.0f} {:.0f}) rotate(-90)">)svg", x, bottom);
  text(0, -font.size, {std::string(line)}, font);
  shapes_ += "</g>\n";
}

std::string Svg::finish(double width, double height, std::string_view title) const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" role="img"
     font-family="Arial, Helvetica, 'Liberation Sans', sans-serif">
<title>{2}</title>
<rect width="100%" height="100%" fill="#ffffff"/>
{3}</svg>
)",
                     width, height, markup_text(title), shapes_);
}

}  // namespace argmine::report
