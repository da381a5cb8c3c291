#include "text/reply_lengths.h"

#include <algorithm>

#include "text/unicode.h"

namespace argmine::text {

std::vector<ReplyLength> reply_lengths(const ArgumentPairs& review) {
  const std::u32string whole = to_utf32(review.rebuttal.text);
  std::vector<RebuttalPart> parts = review.parts;
  if (parts.empty()) parts.emplace_back().span = {0, whole.size()};
  std::vector<ReplyLength> lengths;
  for (const RebuttalPart& part : parts) {
    Span span = part.span;
    if (part.general && span.start > 0 && slice(whole, span).starts_with(general_heading))
      span.start += general_heading.size();
    const std::u32string_view words = slice(whole, trim(whole, span));
    std::size_t characters = words.size();
    for (std::size_t i = 1; i < words.size(); ++i) characters -= words.substr(i - 1, 2) == U"\r\n" ? 1 : 0;
    if (characters > 0) lengths.push_back({part.title, part.general, characters});
  }
  return lengths;
}

}  // namespace argmine::text
