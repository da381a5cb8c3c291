#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/documents/styled_text.h"

namespace argmine::formats::latex {

// Where the text goes. Whether a command leaves a space depends on what follows it, so that waits here.
class Page {
 public:
  using SharedStyles = std::shared_ptr<const Styles>;

  // `styles` are those of the groups that are open, and null in a hidden one.
  void write(std::u32string_view piece, const SharedStyles& styles);
  void write_mark(std::u32string_view mark, const SharedStyles& styles);
  void set_macro_styles(const std::vector<std::string_view>& styles);

  // 1 ends the line, and 2 the paragraph.
  void end_line(std::size_t breaks);
  // A space, if two words would run together without it.
  void part_words() { parted_ = true; }
  // A space, unless a comma or the like follows.
  void soft_space() { space_ = std::max(space_, Space::soft); }
  // Where words were deleted, the space before them is only wanted before another word.
  void soften_space() { space_ = std::min(space_, Space::soft); }

  bool after_space() const { return last_ == U'\n' || space_ != Space::none; }
  bool at_line_start() const { return last_ == U'\n'; }
  Document finish() { return text_.finish(); }

 private:
  enum class Space { none, soft, firm };

  const Styles& merged(const SharedStyles& styles);

  StyledText text_;
  char32_t last_ = U'\n';
  Space space_ = Space::none;
  bool parted_ = false;
  Styles of_macros_;
  SharedStyles of_groups_;
  Styles merged_;  // the two together
};

}  // namespace argmine::formats::latex
