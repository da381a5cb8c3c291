#include "text/letter_offsets.h"

#include "text/unicode.h"

namespace argmine::text {

std::vector<std::size_t> letter_offsets(std::string_view utf8) {
  std::vector<std::size_t> offsets = {0};
  for (const char32_t c : to_utf32(utf8)) offsets.push_back(offsets.back() + (is_letter_or_digit(c) ? 1 : 0));
  return offsets;
}

bool same_letters(std::string_view a, std::string_view b) {
  const auto letters = [](std::string_view utf8) {
    std::u32string kept = to_utf32(utf8);
    std::erase_if(kept, [](char32_t c) { return !is_letter_or_digit(c); });
    return kept;
  };
  return letters(a) == letters(b);
}

}  // namespace argmine::text
