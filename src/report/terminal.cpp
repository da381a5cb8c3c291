#include "report/terminal.h"

#include <fmt/format.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "report/escape.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::report {
namespace {

int columns(char32_t c) {
  if (c < 0x80) return 1;
  if (text::is_mark(c)) return 0;
  const int width = u_getIntPropertyValue(static_cast<UChar32>(c), UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

int columns(std::string_view painted) {
  int count = 0;
  bool in_code = false;
  for (const char32_t c : text::to_utf32(painted)) {
    in_code = in_code || c == U'\033';
    count += in_code ? 0 : columns(c);
    in_code = in_code && c != U'm';
  }
  return count;
}

// Control characters, and the overrides that reorder the text after them.
bool is_obeyed(char32_t c) {
  return c < U' ' || (c >= 0x7f && c < 0xa0) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

std::u32string without_controls(std::string_view text) {
  std::u32string wide = text::to_utf32(text::showable(text));
  for (char32_t& c : wide) {
    if (is_obeyed(c)) c = text::is_space(c) ? U' ' : U'\ufffd';
  }
  return wide;
}

}  // namespace

std::string paint(const Terminal& terminal, Ink ink, std::string_view text) {
  static constexpr std::array codes = {"", "1", "2", "1;31", "32", "1;33", "34"};
  if (!terminal.colour || ink == Ink::plain) return std::string(text);
  return fmt::format("\033[{}m{}\033[0m", codes[static_cast<std::size_t>(ink)], text);
}

std::string harmless(std::string_view text) { return text::to_utf8(without_controls(text)); }

std::string printable(std::string_view text) { return text::squeeze(without_controls(text)); }

std::string wrap(const Terminal& terminal, std::string_view text, std::string_view first,
                 std::string_view rest, Ink ink) {
  const std::u32string whole = text::to_utf32(printable(text));
  std::u32string_view left = whole;
  std::string lines;
  do {
    const std::string_view prefix = lines.empty() ? first : rest;
    int room = std::max(10, terminal.width - columns(prefix));
    std::size_t fits = 0;
    for (; fits < left.size() && room >= columns(left[fits]); ++fits) room -= columns(left[fits]);
    const std::size_t space = fits < left.size() ? left.rfind(U' ', fits) : fits;
    const std::size_t end = space == std::u32string_view::npos ? fits : space;
    lines.append(prefix).append(paint(terminal, ink, text::to_utf8(left.substr(0, end)))).append("\n");
    left.remove_prefix(std::min(left.size(), end == space ? end + 1 : end));
  } while (!left.empty());
  return lines;
}

}  // namespace argmine::report
