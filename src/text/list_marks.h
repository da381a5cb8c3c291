#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace argmine::text {

// One number in a list mark: "W2" is {'w', 2}, "(b)" is {0, 2}.
struct ItemNumber {
  char kind = 0;  // 'w' weakness, 'q' question, 's' strength, 'm' minor, 'c' comment, 'a' answer; 0 unstated
  int number = 0;
  int part = 0;  // the 3 of "2.3" and of "2c"

  bool operator==(const ItemNumber&) const = default;
};

// What opens a line before its words: "> ", "## ", "**", and then "-", "1.", "(a)", "Q2:", "W1 & Q2",
// "\item".
struct ListMark {
  enum class Style { none, bullet, number, letter, roman, label };

  Style style = Style::none;
  int quote_depth = 0;   // the count of ">"
  bool heading = false;  // "#" or "\section{"
  bool emphasis = false;
  std::vector<ItemNumber> numbers;
  std::size_t length = 0;  // of all that, with the spaces after it

  bool present() const { return style != Style::none; }
};

// Reads the mark at the start of `text`, if there is one.
ListMark read_list_mark(std::u32string_view text);

// The items that a sentence cites anywhere in it: "as in W2", "your second point", "question #3".
std::vector<ItemNumber> cited_items(std::u32string_view text);

// The kind of item that a heading such as "Weaknesses" or "Minor issues" announces, or 0.
char heading_kind(std::u32string_view text);

}  // namespace argmine::text
