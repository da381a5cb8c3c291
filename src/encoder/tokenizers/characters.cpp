#include "encoder/tokenizers/characters.h"

#include <unicode/brkiter.h>
#include <unicode/regex.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "support/errors.h"
#include "text/icu_strings.h"

namespace argmine::encoder {
namespace {

// Their table of categories is that of Unicode 8. A later character is in none, and a few have moved since.
bool has_category(char32_t c, std::uint32_t mask) {
  std::uint32_t category = U_GET_GC_MASK(c);
  if (c == 0x166D || c == 0x111C9) category = U_GC_PO_MASK;
  if (c == 0x1734 || c == 0x1171E) category = U_GC_MN_MASK;
  if (c == 0x1885 || c == 0x1886 || c == 0xA9BD) return false;
  if ((category & mask) == 0) return false;
  UVersionInfo age;
  u_charAge(static_cast<UChar32>(c), age);
  return age[0] <= 8;
}

// Turns ICU's UTF-16 offsets, which must come in order, into code points.
class OffsetCounter {
 public:
  explicit OffsetCounter(std::u32string_view text) : text_(text) {}

  std::size_t operator()(int utf16_offset) {
    while (units_ < utf16_offset) units_ += U16_LENGTH(text_[characters_++]);
    return characters_;
  }

 private:
  std::u32string_view text_;
  int units_ = 0;
  std::size_t characters_ = 0;
};

void check(UErrorCode status) {
  if (U_FAILURE(status)) throw failure("ICU failed while tokenizing: {}", u_errorName(status));
}

}  // namespace

bool is_white_space(char32_t c) {
  return c < 0x80 ? c == ' ' || (c >= '\t' && c <= '\r') : u_isUWhiteSpace(c);
}

bool is_control(char32_t c) {
  if (c < 0x80) return (c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0x7f;
  return has_category(c, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK);
}

bool is_punctuation(char32_t c) {
  if (c >= 0x80) return has_category(c, U_GC_P_MASK);
  return (c >= '!' && c <= '/') || (c >= ':' && c <= '@') || (c >= '[' && c <= '`') || (c >= '{' && c <= '~');
}

bool is_nonspacing_mark(char32_t c) { return has_category(c, U_GC_MN_MASK); }

bool is_han(char32_t c) {
  constexpr std::array<std::array<char32_t, 2>, 8> ranges = {{{0x3400, 0x4DBF},
                                                              {0x4E00, 0x9FFF},
                                                              {0xF900, 0xFAFF},
                                                              {0x20000, 0x2A6DF},
                                                              {0x2A700, 0x2B73F},
                                                              {0x2B740, 0x2B81F},
                                                              {0x2B920, 0x2CEAF},
                                                              {0x2F800, 0x2FA1F}}};
  return c >= ranges[0][0] &&
         std::ranges::any_of(ranges, [c](const auto& range) { return c >= range[0] && c <= range[1]; });
}

std::vector<Span> graphemes(std::u32string_view text) {
  std::vector<Span> found;
  // Below the combining marks, only CR LF is more than one code point.
  if (std::ranges::all_of(text, [](char32_t c) { return c < 0x300 && c != '\r'; })) {
    for (std::size_t i = 0; i < text.size(); ++i) found.push_back({i, i + 1});
    return found;
  }
  UErrorCode status = U_ZERO_ERROR;
  thread_local std::unique_ptr<icu::BreakIterator> breaks;
  if (!breaks) breaks.reset(icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  check(status);
  const icu::UnicodeString units = text::to_icu(text);
  breaks->setText(units);
  OffsetCounter offset(text);
  for (int end = breaks->next(); end != icu::BreakIterator::DONE; end = breaks->next()) {
    found.push_back({found.empty() ? 0 : found.back().end, offset(end)});
  }
  return found;
}

Pattern::Pattern(const std::string& pattern, bool literal) {
  UErrorCode status = U_ZERO_ERROR;
  compiled_.reset(icu::RegexPattern::compile(icu::UnicodeString::fromUTF8(pattern),
                                             literal ? UREGEX_LITERAL : 0, status));
  if (U_FAILURE(status)) throw bad_input("the pattern '{}' is not valid: {}", pattern, u_errorName(status));
}

std::vector<Span> Pattern::find_all(std::u32string_view text) const {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString units = text::to_icu(text);
  const std::unique_ptr<icu::RegexMatcher> matcher(compiled_->matcher(units, status));
  check(status);
  matcher->setStackLimit(0, status);  // A long run of spaces would pass the usual limit.
  OffsetCounter offset(text);
  std::vector<Span> found;
  while (matcher->find(status)) {
    const Span match{offset(matcher->start(status)), offset(matcher->end(status))};
    if (match.size() > 0) found.push_back(match);
  }
  check(status);
  return found;
}

}  // namespace argmine::encoder
