#include "formats/documents/word/fields.h"

#include "formats/documents/symbol_fonts.h"
#include "support/limits.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace argmine::formats::word {
namespace {

constexpr std::size_t longest_instruction = 200;

std::u32string shown_without_result(const std::u32string& instruction) {
  static const text::Pattern symbol(
      R"re(^\s*SYMBOL\s+(0x[0-9a-f]{1,4}|\d{1,5})(?:.*\\f\s*"?([^"\\]*[^"\\\s]))?)re");
  static const text::Pattern typed(R"(^\s*(?:EQ|MACROBUTTON\s+\S+)\s+(.*\S))");
  if (const auto match = symbol.find(instruction)) {
    const std::string& digits = match->groups[1];
    const auto code =
        static_cast<char32_t>(std::stoi(digits, nullptr, digits.find_first_of("xX") == 1 ? 16 : 10));
    if (code < U' ' || (code >= 0xD800 && code < 0xE000)) return U"";
    return {shown_sign(code, symbol_font(match->groups[2]))};
  }
  const auto match = typed.find(instruction);
  return match ? text::to_utf32(match->groups[1]) : U"";
}

}  // namespace

std::u32string Fields::pass(std::string_view mark) {
  if (mark == "begin" && std::ssize(open_) < limits::nesting) {
    open_.emplace_back();
    ++instructions_;
  }
  if (open_.empty() || (mark != "separate" && mark != "end")) return U"";
  const bool had_result = open_.back().has_result;
  if (!had_result) --instructions_;
  open_.back().has_result = true;
  if (mark == "separate") return U"";
  const std::u32string instruction = std::move(open_.back().instruction);
  open_.pop_back();
  return had_result || instruction.empty() ? U"" : shown_without_result(instruction);
}

void Fields::add_instruction(std::u32string_view words) {
  if (open_.empty()) return;
  std::u32string& instruction = open_.back().instruction;
  instruction += words.substr(0, longest_instruction - instruction.size());
}

void Fields::end_paragraph() {
  open_.clear();
  instructions_ = 0;
}

}  // namespace argmine::formats::word
