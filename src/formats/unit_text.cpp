#include "formats/unit_text.h"

#include "text/language.h"

namespace argmine::formats {

Span UnitJoiner::add(std::string_view utf8) {
  if (!text_.empty()) text_ += U' ';
  const std::size_t start = text_.size();
  text_ += text::to_utf32(text::plain_line(utf8));
  return {start, text_.size()};
}

std::string language_code(std::u32string_view text) {
  const text::Language language = text::detect_language(text);
  return language == text::Language::english ? "en" : language == text::Language::russian ? "ru" : "other";
}

}  // namespace argmine::formats
