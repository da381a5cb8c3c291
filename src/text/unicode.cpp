#include "text/unicode.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <algorithm>

#include "support/errors.h"

namespace argmine::text {
namespace {

char32_t plain_punctuation(char32_t c) {
  if (c == U'‘' || c == U'’') return U'\'';
  if (c == U'“' || c == U'”' || c == U'„' || c == U'«' || c == U'»') return U'"';
  if (c >= U'‐' && c <= U'―') return U'-';
  return c;
}

std::string normalize(const icu::UnicodeString& source, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = form(status);
  if (U_FAILURE(status)) throw failure("ICU has no normalisation data: {}", u_errorName(status));
  std::string utf8;
  return normalizer->normalize(source, status).toUTF8String(utf8);
}

}  // namespace

std::u32string to_utf32(std::string_view utf8) {
  std::u32string text(utf8.size(), 0);
  char32_t* next = text.data();
  for (std::size_t i = 0; i < utf8.size();) {
    const std::size_t start = i;
    UChar32 c = 0;
    U8_NEXT(utf8.data(), i, utf8.size(), c);  // NOLINT(bugprone-*): ICU's macro
    if (c < 0) throw bad_input("the text is not valid UTF-8 at byte {}", start);
    *next++ = static_cast<char32_t>(c);
  }
  text.resize(next - text.data());
  return text;
}

std::string to_utf8(std::u32string_view text) {
  std::string utf8(text.size() * U8_MAX_LENGTH, '\0');
  std::size_t size = 0;
  for (const char32_t c : text) U8_APPEND_UNSAFE(utf8.data(), size, c);  // NOLINT(bugprone-*): ICU's macro
  utf8.resize(size);
  return utf8;
}

bool is_line_break(char32_t c) {
  return (c >= U'\n' && c <= U'\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

bool is_space(char32_t c) {
  if (c < 0x80) return c == U' ' || (c >= U'\t' && c <= U'\r');
  return u_isUWhiteSpace(static_cast<UChar32>(c)) || c == 0x200b || c == 0xfeff;
}

bool is_letter(char32_t c) {
  return c < 0x80 ? (c | 32) >= U'a' && (c | 32) <= U'z' : u_isalpha(static_cast<UChar32>(c)) != 0;
}
bool is_upper(char32_t c) { return u_isupper(static_cast<UChar32>(c)); }
bool is_lower(char32_t c) { return u_islower(static_cast<UChar32>(c)); }
bool is_mark(char32_t c) { return c == 0xad || (c >= 0x300 && (U_GET_GC_MASK(c) & U_GC_M_MASK) != 0); }

Span trim(std::u32string_view text, Span span) {
  while (span.start < span.end && is_space(text[span.start])) ++span.start;
  while (span.start < span.end && is_space(text[span.end - 1])) --span.end;
  return span;
}

int count_line_breaks(std::u32string_view text) {
  int count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (is_line_break(text[i]) && !(text[i] == U'\n' && i > 0 && text[i - 1] == U'\r')) ++count;
  }
  return count;
}

std::string squeeze(std::u32string_view text) {
  std::u32string line;
  line.reserve(text.size());
  for (const char32_t c : slice(text, trim(text, {0, text.size()}))) {
    if (!is_space(c)) {
      line.push_back(c);
    } else if (line.back() != U' ') {
      line.push_back(U' ');
    }
  }
  return to_utf8(line);
}

std::string compose(const std::string& utf8) {
  return normalize(icu::UnicodeString::fromUTF8(utf8), icu::Normalizer2::getNFCInstance);
}

std::string fold(std::u32string_view text) {
  std::string folded;
  if (std::ranges::all_of(text, [](char32_t c) { return c < 0x80; })) {
    for (const char32_t c : text) folded.push_back(static_cast<char>(c >= U'A' && c <= U'Z' ? c + 32 : c));
    return folded;
  }
  icu::UnicodeString source;
  for (const char32_t c : text) source.append(static_cast<UChar32>(plain_punctuation(c)));
  return normalize(source, icu::Normalizer2::getNFKCCasefoldInstance);
}

}  // namespace argmine::text
