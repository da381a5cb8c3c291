#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/text_input.h"
#include "text/plain_line.h"
#include "text/unicode.h"

// Between a tree's text and the formats that hold only its units.
namespace argmine::formats {

// Builds a text from units, with a space between them.
class UnitJoiner {
 public:
  Span add(std::string_view utf8);
  std::string text() const { return text::to_utf8(text_); }

 private:
  std::u32string text_;
};

// "en", "ru" or "other".
std::string language_code(std::u32string_view text);

// Makes `tree.left_out` list all that no unit covers. What it lists already gives the reasons.
void list_left_out(ArgumentTree& tree);

// The text of each unit of a tree, on one line.
template <typename Tree>
std::vector<std::string> unit_lines(const Tree& tree) {
  const std::u32string text = text::to_utf32(tree.text);
  std::vector<std::string> lines;
  lines.reserve(tree.units.size());
  for (const auto& unit : tree.units) lines.push_back(text::plain_line(text::slice(text, unit.span)));
  return lines;
}

// A tree's text with its units, to be parsed afresh.
template <typename Tree>
TextInput input_of(const Tree& tree) {
  TextInput input{tree.id, tree.text, {}, tree.language == "other" ? "" : tree.language};
  for (const auto& unit : tree.units) input.units.push_back(unit.span);
  return input;
}

}  // namespace argmine::formats
