#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "argmine/document.h"
#include "support/errors.h"
#include "support/limits.h"
#include "text/unicode.h"

namespace argmine::formats {

using Styles = std::set<std::string>;

// Builds a Document piece by piece. Spaces and line breaks wait for the next word, so that they never pile
// up or end the text.
class StyledText {
 public:
  void add(std::u32string_view piece, const Styles& styles) {
    for (const char32_t c : piece) {
      if (c == U' ' || c == U'\t' || text::is_line_break(c)) {
        space_ = true;
      } else {
        put(c, styles);
      }
    }
  }

  // 1 ends the line, and 2 the paragraph.
  void end_line(std::size_t breaks) { breaks_ = held_ ? 0 : std::max(breaks_, breaks); }

  // A list's mark, which stays on the line of the words after it.
  void add_mark(std::u32string_view mark, const Styles& styles) {
    add(mark, styles);
    space_ = held_ = true;
  }

  Document finish() {
    document_.text = text::to_utf8(text_);
    return std::move(document_);
  }

 private:
  void put(char32_t c, const Styles& styles) {
    const std::size_t previous_end = text_.size();
    if (!text_.empty()) text_ += breaks_ > 0 ? std::u32string(breaks_, U'\n') : space_ ? U" " : U"";
    breaks_ = 0;
    space_ = held_ = false;
    text_ += c;
    check_document_size(text_.size(), "its text");
    for (const std::string& style : styles) {
      const auto latest = latest_.find(style);
      if (latest != latest_.end() && document_.styles[latest->second].span.end == previous_end) {
        document_.styles[latest->second].span.end = text_.size();
      } else {
        latest_[style] = document_.styles.size();
        document_.styles.push_back({{text_.size() - 1, text_.size()}, style});
      }
    }
  }

  Document document_;
  std::u32string text_;
  std::map<std::string, std::size_t> latest_;  // each style's last span
  std::size_t breaks_ = 0;
  bool space_ = false;
  bool held_ = false;
};

// The `number`th mark of a list in the style '1', 'a', 'A', 'i' or 'I'.
inline std::string list_number(int number, char style) {
  std::string mark;
  if ((style == 'a' || style == 'A') && number >= 1 && number <= 26)
    mark = static_cast<char>('a' + number - 1);
  if ((style == 'i' || style == 'I') && number >= 1 && number < 40) {
    constexpr const char* units[] = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    mark = std::string(number / 10, 'x') + units[number % 10];
  }
  for (char& c : mark) c = static_cast<char>(style < 'a' ? c - 'a' + 'A' : c);
  return mark.empty() ? std::to_string(number) : mark;
}

}  // namespace argmine::formats
