#include "report/escape.h"

#include <algorithm>

#include "text/decode.h"
#include "text/plain_line.h"
#include "text/unicode.h"

namespace argmine::report {

std::string one_line(std::string_view text) { return text::plain_line(text::showable(text)); }

std::string markup_text(std::string_view text) {
  std::string out;
  for (const char c : one_line(text)) {
    out += c == '<'   ? "&lt;"
           : c == '>' ? "&gt;"
           : c == '&' ? "&amp;"
           : c == '"' ? "&quot;"
                      : std::string(1, c);
  }
  return out;
}

std::string markdown_text(std::string_view text) {
  const std::string line = one_line(text);
  const std::size_t after_digits = line.find_first_not_of("0123456789");
  std::string out;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    const std::string_view opens_block = i != after_digits ? "" : i == 0 ? "-+=" : ".)";
    if (std::string_view("\\`*_[]{}|~$#").find(c) != std::string_view::npos ||
        opens_block.find(c) != std::string_view::npos) {
      out += '\\';
    }
    // Not every Markdown honours a backslash before these.
    out += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string(1, c);
  }
  return out;
}

std::string csv_text(std::string_view text) {
  const std::string line = one_line(text);
  std::string out = !line.empty() && line.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : line) out.append(c == '"' ? 2 : 1, c);
  return out + '"';
}

std::string shortened(std::string_view text, std::size_t length) {
  const std::u32string line = text::to_utf32(one_line(text));
  if (line.size() <= length) return text::to_utf8(line);
  return text::to_utf8(line.substr(0, std::min(line.rfind(U' ', length), length))) + " …";
}

}  // namespace argmine::report
