#include "text/decode.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>

#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "text/pattern.h"

namespace argmine::text {
namespace {

using namespace std::string_view_literals;

// No UTF-8 holds this byte. The bad one follows it, as two hexadecimal digits.
constexpr char bad_byte_mark = '\xFF';
constexpr std::string_view encoding_advice =
    "save the file as UTF-8, or name its encoding, as in --encoding windows-1252";

std::shared_ptr<UConverter> open_converter(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  std::shared_ptr<UConverter> converter(ucnv_open(name.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) {
    throw bad_input("there is no encoding '{:.40}'; try windows-1252, windows-1251, koi8-r, gbk or utf-16le",
                    showable(name));
  }
  return converter;
}

std::string encoding_of(std::string_view start, const std::string& named) {
  // A declaration that can be read as ASCII is untrue if it names UTF-16, as some XML writers' do.
  static const Pattern declaration(R"(\A<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-?(?:16|32))([\w.:-]+))");
  UErrorCode status = U_ZERO_ERROR;
  const std::string head(start.substr(0, 200));
  // ICU also knows the marks of encodings that nobody saves in, and UTF-7's is plain ASCII.
  const char* marked =
      ucnv_detectUnicodeSignature(head.data(), static_cast<int>(head.size()), nullptr, &status);
  if (marked != nullptr && marked != "UTF-7"sv) return marked;
  if (!named.empty()) return named;
  const auto declared = declaration.find(showable(head));
  return declared ? declared->groups[1] : "UTF-8";
}

// Of a place in UTF-8: "column 7", with the line where there are several.
std::string place_in(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const auto starts_character = [](char c) { return (c & 0xC0) != 0x80; };
  const auto column = 1 + std::ranges::count_if(before.substr(before.rfind('\n') + 1), starts_character);
  if (text.find('\n') == std::string_view::npos) return fmt::format("column {}", column);
  return fmt::format("line {}, column {}", 1 + std::ranges::count(before, '\n'), column);
}

}  // namespace

Decoder::Decoder(std::string_view start, const std::string& named)
    : name_(encoding_of(start, named)), converter_(open_converter(name_)) {}

std::string Decoder::convert(std::string_view bytes, bool last) {
  std::string utf8;
  std::array<UChar, 4096> wide{};
  const char* next = bytes.empty() ? "" : bytes.data();
  const char* const end = next + bytes.size();
  std::u16string held;  // A block may end between the halves of a surrogate pair.
  for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; U_FAILURE(status) != 0;) {
    UChar* filled = wide.data();
    status = U_ZERO_ERROR;
    ucnv_toUnicode(converter_.get(), &filled, wide.data() + wide.size(), &next, end, nullptr,
                   static_cast<UBool>(last), &status);
    held.append(wide.data(), filled);
    if (status == U_BUFFER_OVERFLOW_ERROR) continue;
    icu::UnicodeString(std::exchange(held, {})).toUTF8String(utf8);
    if (U_SUCCESS(status) != 0) break;
    std::array<char, 32> bad{};
    std::int8_t count = bad.size();
    UErrorCode ignored = U_ZERO_ERROR;
    ucnv_getInvalidChars(converter_.get(), bad.data(), &count, &ignored);
    utf8 += fmt::format("{}{:02X}", bad_byte_mark, static_cast<unsigned char>(bad[0]));
  }
  if (!utf8.empty() && !std::exchange(started_, true) && utf8.starts_with("\uFEFF")) utf8.erase(0, 3);
  return utf8;
}

void Decoder::check(std::string_view converted) const {
  // PDF viewers leave the odd control character in copied text, so only a zero byte or many of them count.
  const auto is_control = [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r') && c != '\x1b'; };
  const auto controls = static_cast<std::size_t>(std::ranges::count_if(converted, is_control));
  if (converted.find('\0') != std::string_view::npos || controls > 2 + converted.size() / 50) {
    throw bad_input(
        "is binary data, not text (a control byte at {}); if it is UTF-16 without a byte-order mark, save it "
        "as UTF-8, or give --encoding utf-16le",
        place_in(converted, std::ranges::find_if(converted, is_control) - converted.begin()));
  }
  if (const std::size_t mark = converted.find(bad_byte_mark); mark != std::string_view::npos) {
    throw bad_input("{}: the byte 0x{} is not valid {}; {}", place_in(converted, mark),
                    converted.substr(mark + 1, 2), name_, encoding_advice);
  }
}

void check_encoding(const std::string& name) {
  if (!name.empty()) open_converter(name);
}

void refuse_other_files(std::string_view start) {
  static constexpr std::array<std::pair<std::string_view, const char*>, 7> signatures = {
      {{"%PDF-", "a PDF file"},
       {"PK\3\4", "a Word file or another zip archive"},
       {"\xD0\xCF\x11\xE0", "an old Word file"},
       {"{\\rtf", "an RTF file"},
       {"\x1F\x8B", "a gzip archive"},
       {"\x89PNG", "a picture"},
       {"\xFF\xD8\xFF\xE0", "a picture"}}};
  for (const auto& [signature, name] : signatures) {
    if (start.starts_with(signature))
      throw bad_input("is binary: it looks like {}; save it as plain text", name);
  }
}

std::string decode(std::string_view bytes, const std::string& encoding) {
  refuse_other_files(bytes);
  Decoder decoder(bytes, encoding);
  std::string utf8 = decoder.convert(bytes, true);
  decoder.check(utf8);
  return utf8;
}

std::string showable(std::string_view bytes) {
  std::string utf8;
  icu::UnicodeString::fromUTF8(bytes).toUTF8String(utf8);
  return utf8;
}

std::string read_text(const std::filesystem::path& path, const std::string& encoding) {
  const std::string bytes = read_bytes(path, limits::document_bytes);
  return at_place(display_name(path), [&] { return decode(bytes, encoding); });
}

}  // namespace argmine::text
