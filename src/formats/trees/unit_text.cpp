#include "formats/trees/unit_text.h"

#include <utility>

#include "text/language.h"

namespace argmine::formats {

Span UnitJoiner::add(std::string_view utf8) {
  if (!text_.empty()) text_ += U' ';
  const std::size_t start = text_.size();
  text_ += text::to_utf32(text::plain_line(utf8));
  return {start, text_.size()};
}

void list_left_out(ArgumentTree& tree) {
  const std::u32string text = text::to_utf32(tree.text);
  const std::vector<LeftOut> known = std::exchange(tree.left_out, {});
  const auto list = [&](Span stretch, const std::string& reason) {
    if (const Span span = text::trim(text, stretch); span.size() > 0) tree.left_out.push_back({span, reason});
  };
  auto next = known.begin();
  for (std::size_t i = 0; i <= tree.units.size(); ++i) {
    std::size_t done = i == 0 ? 0 : tree.units[i - 1].span.end;
    const std::size_t end = i == tree.units.size() ? text.size() : tree.units[i].span.start;
    for (; next != known.end() && next->span.end <= end; ++next) {
      if (next->span.start < done) continue;
      list({done, next->span.start}, "no unit");
      list(next->span, next->reason);
      done = next->span.end;
    }
    if (done < end) list({done, end}, "no unit");
  }
}

std::string language_code(std::u32string_view text) {
  const text::Language language = text::detect_language(text);
  return language == text::Language::english ? "en" : language == text::Language::russian ? "ru" : "other";
}

}  // namespace argmine::formats
