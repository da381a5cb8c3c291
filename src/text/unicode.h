#pragma once

#include <string>
#include <string_view>

#include "argmine/passage.h"

// Text is stored as UTF-8 and worked on as UTF-32, where an index is the offset that results report.
namespace argmine::text {

// Throws for bytes that are not UTF-8.
std::u32string to_utf32(std::string_view utf8);
std::string to_utf8(std::u32string_view text);

inline std::u32string_view slice(std::u32string_view text, Span span) {
  return text.substr(span.start, span.size());
}

bool is_line_break(char32_t c);
// Line breaks, no-break spaces and zero-width spaces too.
bool is_space(char32_t c);
bool is_letter(char32_t c);
bool is_upper(char32_t c);
bool is_lower(char32_t c);
inline bool is_digit(char32_t c) { return c >= U'0' && c <= U'9'; }
inline bool is_letter_or_digit(char32_t c) { return is_digit(c) || is_letter(c); }
// A combining accent, or a soft hyphen: part of the word that it stands in.
bool is_mark(char32_t c);

// The span without the spaces at its ends.
Span trim(std::u32string_view text, Span span);
// CR LF counts once.
int count_line_breaks(std::u32string_view text);
// On one line, with single spaces and none at the ends.
std::string squeeze(std::u32string_view text);
// With each accent joined to its letter (NFC).
std::string compose(const std::string& utf8);
// For comparing words: composed, in lower case, with ligatures and curly quotes made plain.
std::string fold(std::u32string_view text);

}  // namespace argmine::text
