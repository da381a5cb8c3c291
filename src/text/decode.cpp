#include "text/decode.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>

#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "text/code_pages.h"

namespace argmine::text {
namespace {

using namespace std::string_view_literals;

struct Signature {
  std::string_view bytes;
  const char* name;
};

constexpr std::array<Signature, 4> wide_marks = {{{"\xFF\xFE\0\0"sv, "UTF-32LE"},
                                                  {"\0\0\xFE\xFF"sv, "UTF-32BE"},
                                                  {"\xFF\xFE"sv, "UTF-16LE"},
                                                  {"\xFE\xFF"sv, "UTF-16BE"}}};

constexpr std::array<Signature, 7> other_files = {{{"%PDF-"sv, "a PDF file"},
                                                   {"PK\3\4"sv, "a Word file or another zip archive"},
                                                   {"\xD0\xCF\x11\xE0"sv, "an old Word file"},
                                                   {"{\\rtf"sv, "an RTF file"},
                                                   {"\x1F\x8B"sv, "a gzip archive"},
                                                   {"\x89PNG"sv, "a picture"},
                                                   {"\xFF\xD8\xFF\xE0"sv, "a picture"}}};

// Mostly UTF-8 with a few stray bytes is a UTF-8 file with something pasted in: only the strays are
// converted, since reading it all as a Windows page would garble the rest.
std::string from_narrow(std::string_view bytes, std::string_view earlier) {
  std::vector<std::size_t> strays;
  std::size_t sequences = 0;
  for (std::size_t i = 0; i < bytes.size();) {
    const std::size_t start = i;
    UChar32 c = 0;
    U8_NEXT(bytes.data(), i, bytes.size(), c);  // NOLINT(bugprone-*): ICU's macro
    if (c < 0) {
      strays.push_back(start);
      i = start + 1;
    } else if (c >= 0x80) {
      ++sequences;
    }
  }
  if (strays.size() > sequences) {
    const bool telling = strays.size() >= telling_bytes;
    return convert(bytes, guess_code_page(telling ? bytes : std::string(earlier).append("\n").append(bytes)));
  }
  std::string utf8;
  std::size_t done = 0;
  for (const std::size_t stray : strays) {
    utf8.append(bytes.substr(done, stray - done)).append(convert(bytes.substr(stray, 1), "windows-1252"));
    done = stray + 1;
  }
  return utf8.append(bytes.substr(done));
}

// PDF viewers leave the odd control character in copied text, so only a zero byte or many of them count.
void refuse_binary(std::string_view utf8) {
  const auto is_control = [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r') && c != '\x1b'; };
  const auto controls = static_cast<std::size_t>(std::ranges::count_if(utf8, is_control));
  if (utf8.find('\0') == std::string_view::npos && controls <= 2 + utf8.size() / 50) return;
  throw bad_input("is binary data, not text (a control byte at offset {})",
                  std::ranges::find_if(utf8, is_control) - utf8.begin());
}

}  // namespace

WideEncoding wide_encoding(std::string_view bytes) {
  for (const auto& [mark, name] : wide_marks) {
    if (bytes.starts_with(mark)) return {name};
  }
  // Without a mark, Latin and Cyrillic text shows by its high bytes, which are 0 and 4.
  const std::size_t units = std::min<std::size_t>(bytes.size(), 4096) / 2;
  std::array<std::size_t, 2> high = {};
  for (std::size_t i = 0; i < 2 * units; ++i) high[i % 2] += bytes[i] == 0 || bytes[i] == 4 ? 1 : 0;
  if (high[1] * 10 > units * 8 && high[0] * 10 < units) return {"UTF-16LE"};
  if (high[0] * 10 > units * 8 && high[1] * 10 < units) return {"UTF-16BE"};
  return {};
}

std::string decode(std::string_view bytes) {
  for (const auto& [signature, name] : other_files) {
    if (bytes.starts_with(signature))
      throw bad_input("is binary: it looks like {}; save it as plain text", name);
  }
  return decode(bytes, wide_encoding(bytes));
}

std::string decode(std::string_view bytes, const WideEncoding& encoding, std::string_view earlier) {
  if (encoding.name.empty()) refuse_binary(bytes);
  std::string utf8 =
      encoding.name.empty() ? from_narrow(bytes, earlier) : convert(bytes, encoding.name.c_str());
  if (!encoding.name.empty()) refuse_binary(utf8);
  if (utf8.starts_with("\xEF\xBB\xBF")) utf8.erase(0, 3);
  return utf8;
}

std::string read_text(const std::filesystem::path& path) {
  const std::string bytes = read_bytes(path, limits::document_bytes);
  return at_place(display_name(path), [&] { return decode(bytes); });
}

}  // namespace argmine::text
