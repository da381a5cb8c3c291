#pragma once

#include <unicode/unistr.h>

#include <string>
#include <string_view>

// Between our UTF-32 and ICU's UTF-16.
namespace argmine::text {

inline icu::UnicodeString to_icu(std::u32string_view text) {
  return icu::UnicodeString::fromUTF32(reinterpret_cast<const UChar32*>(text.data()),
                                       static_cast<int>(text.size()));
}

inline std::u32string from_icu(const icu::UnicodeString& text) {
  std::u32string characters;
  for (int i = 0; i < text.length(); i = text.moveIndex32(i, 1)) characters.push_back(text.char32At(i));
  return characters;
}

}  // namespace argmine::text
