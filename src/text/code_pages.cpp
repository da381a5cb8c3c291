#include "text/code_pages.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::text {
namespace {

// Both pages accept nearly any byte, so go by the pattern: Russian words are runs of high bytes, while in a
// Western text those are lone accents among ASCII letters.
const char* windows_page(std::string_view bytes) {
  const auto high_letter = [](unsigned char byte) { return byte >= 0xC0; };
  const auto ascii_letter = [](unsigned char byte) { return byte < 0x80 && is_letter(byte); };
  int runs = 0;
  int lone = 0;
  for (std::size_t i = 1; i < bytes.size(); ++i) {
    const char a = bytes[i - 1];
    const char b = bytes[i];
    if (high_letter(a) && high_letter(b)) ++runs;
    if ((high_letter(a) && ascii_letter(b)) || (ascii_letter(a) && high_letter(b))) ++lone;
  }
  return runs > lone ? "windows-1251" : "windows-1252";
}

// Counts what text in the right page hardly ever shows.
int oddities(std::string_view bytes, const char* page) {
  const auto cyrillic = [](char32_t c) { return c >= 0x400 && c <= 0x4ff; };
  const auto accented = [&](char32_t c) { return c >= 0x80 && is_letter(c) && !cyrillic(c); };
  int count = 0;
  char32_t before = U' ';
  for (const char32_t c : to_utf32(convert(bytes, page))) {
    if (c >= 0x80 || before >= 0x80) {
      const bool unprintable = (c >= 0x80 && c < 0xa0) || (c >= U'─' && c <= U'■');
      const bool foreign = cyrillic(c) && (c < U'А' || c > U'я') && c != U'ё' && c != U'Ё';
      const bool two_scripts = is_letter(before) && is_letter(c) && cyrillic(before) != cyrillic(c);
      count += static_cast<int>(unprintable || foreign || two_scripts || (is_lower(before) && is_upper(c)) ||
                                (accented(before) && accented(c)));
    }
    before = c;
  }
  return count;
}

}  // namespace

const char* guess_code_page(std::string_view bytes) {
  const char* best = windows_page(bytes);
  bytes = bytes.substr(0, 100'000);
  // Windows' pages are far the most common, so another has to do more than twice as well.
  int to_beat = oddities(bytes, best) / 2;
  for (const char* page : {"KOI8-R", "IBM866", "macintosh"}) {
    if (to_beat == 0) break;
    if (const int count = oddities(bytes, page); count < to_beat) {
      best = page;
      to_beat = count;
    }
  }
  return best;
}

std::string convert(std::string_view bytes, const char* encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUConverterPointer converter(ucnv_open(encoding, &status));
  const icu::UnicodeString wide(bytes.data(), static_cast<std::int32_t>(bytes.size()), converter.getAlias(),
                                status);
  if (U_FAILURE(status)) throw bad_input("cannot be read as {}: {}", encoding, u_errorName(status));
  std::string utf8;
  return wide.toUTF8String(utf8);
}

}  // namespace argmine::text
