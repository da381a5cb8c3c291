#include "text/plain_line.h"

#include "text/unicode.h"

namespace argmine::text {

std::string plain_line(std::u32string_view text) {
  std::u32string kept(text);
  for (char32_t& c : kept) {
    if (c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0xfffe || c == 0xffff) c = U' ';
  }
  return squeeze(kept);
}

std::string plain_line(std::string_view utf8) { return plain_line(to_utf32(utf8)); }

}  // namespace argmine::text
