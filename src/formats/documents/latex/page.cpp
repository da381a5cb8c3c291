#include "formats/documents/latex/page.h"

namespace argmine::formats::latex {
namespace {

bool is_one_of(char32_t c, std::u32string_view set) { return set.find(c) != std::u32string_view::npos; }

bool would_run_together(char32_t before, char32_t after) {
  const auto in_word = [](char32_t c) { return text::is_letter_or_digit(c) || c > 0x7F; };
  return ((in_word(before) && !is_one_of(before, U"“‘«–—")) || is_one_of(before, U".,;:!?)]%$")) &&
         ((in_word(after) && !is_one_of(after, U"”’»–—")) || is_one_of(after, U"([$"));
}

}  // namespace

const Styles& Page::merged(const SharedStyles& styles) {
  if (styles != of_groups_) {
    of_groups_ = styles;
    merged_ = *styles;
    merged_.insert(of_macros_.begin(), of_macros_.end());
  }
  return merged_;
}

void Page::write(std::u32string_view piece, const SharedStyles& styles) {
  if (!styles) return;
  for (const char32_t c : piece) {
    if (c == U' ' || c == U'\t' || text::is_line_break(c)) {
      space_ = Space::firm;
      continue;
    }
    if (space_ == Space::firm || (space_ == Space::soft && !is_one_of(c, U".,;:!?)]”’'/")) ||
        (parted_ && would_run_together(last_, c)))
      text_.add(U" ", merged(styles));
    text_.add({&c, 1}, merged(styles));
    last_ = c;
    space_ = Space::none;
    parted_ = false;
  }
}

void Page::write_mark(std::u32string_view mark, const SharedStyles& styles) {
  if (styles) text_.add_mark(mark, merged(styles));
}

void Page::set_macro_styles(const std::vector<std::string_view>& styles) {
  of_macros_.clear();
  for (const std::string_view style : styles) of_macros_.emplace(style);
  of_groups_ = nullptr;
}

void Page::end_line(std::size_t breaks) {
  text_.end_line(breaks);
  last_ = U'\n';
}

}  // namespace argmine::formats::latex
