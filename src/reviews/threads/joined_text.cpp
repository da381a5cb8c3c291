#include "reviews/threads/joined_text.h"

#include <algorithm>

#include "text/list_marks.h"
#include "text/lost_breaks.h"
#include "text/reply_lengths.h"
#include "text/unicode.h"

namespace argmine::threads {

Span JoinedText::add(std::u32string_view piece, const std::vector<std::size_t>& cuts) {
  if (!text_.empty() && !piece.empty()) text_ += U"\n\n";
  const std::size_t start = text_.size();
  text_ += piece;
  for (const Span sentence : text::split_passage(piece)) {
    auto cut = std::ranges::upper_bound(cuts, sentence.start);
    for (std::size_t from = sentence.start; from < sentence.end;) {
      const std::size_t to = cut != cuts.end() && *cut < sentence.end ? *cut++ : sentence.end;
      if (const Span span = text::trim(text_, {start + from, start + to}); span.size() > 0)
        sentences_.push_back(span);
      from = to;
    }
  }
  return {start, text_.size()};
}

Span JoinedText::add(RebuttalPart part, std::u32string_view piece, const std::vector<std::size_t>& cuts) {
  // The heading also ends the reach of the last number that was cited before it.
  const bool headed = part.general && !text_.empty() && !piece.empty();
  const Span heading = headed ? add(text::general_heading) : Span();
  const Span span = add(piece, cuts);
  part.span = {headed ? heading.start : span.start, span.end};
  parts_.push_back(std::move(part));
  return span;
}

Passage JoinedText::passage() const { return {text::to_utf8(text_), sentences_}; }

Passage JoinedText::without_general_numbers() const {
  constexpr std::size_t citing_reach = 80;
  std::u32string blanked = text_;
  for (const Span sentence : sentences_) {
    const auto part = std::ranges::upper_bound(parts_, sentence.start, {},
                                               [](const RebuttalPart& p) { return p.span.end; });
    if (part == parts_.end() || !part->general) continue;
    const text::ListMark mark = text::read_list_mark(text::slice(text_, sentence));
    const auto start = blanked.begin() + static_cast<std::ptrdiff_t>(sentence.start);
    if (!mark.numbers.empty()) {
      std::replace_if(
          start, start + static_cast<std::ptrdiff_t>(mark.length),
          [](char32_t c) { return !text::is_space(c); }, U' ');
      *start = U'-';
    }
    const std::size_t reach = std::min(mark.length + citing_reach, sentence.size());
    if (!text::cited_items(std::u32string_view(blanked).substr(sentence.start, reach)).empty())
      std::replace_if(start, start + static_cast<std::ptrdiff_t>(reach), text::is_digit, U'n');
  }
  return {text::to_utf8(blanked), sentences_};
}

}  // namespace argmine::threads
