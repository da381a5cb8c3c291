#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "formats/documents/word/style_sheet.h"

namespace argmine::formats::word {

// The visible text so far. It is written out only at the end, since what follows can change it: a paragraph's
// number comes from its surviving mark, a script may go on in the next run, and a cell may be its row's last.
class Draft {
 public:
  void add(std::u32string_view words, const Styles& styles, Script script);
  // Keeps its digits apart from those beside it.
  void add_formula(std::u32string_view words, const Styles& styles);
  void end_line();
  // A paragraph without words leaves nothing, not even its list's mark.
  void end_paragraph(std::u32string_view mark, const Styles& styles);
  bool has_open_words() const { return flows_.back().has_words; }

  // A text box is read after the paragraph that it would interrupt.
  void open_box() { flows_.emplace_back(); }
  void close_box();

  // A place between paragraphs, and a style for all that came since.
  std::size_t place() const { return flows_.back().done.size(); }
  void style_since(std::size_t place, const std::string& style);

  // The count of characters that were added.
  std::size_t size() const { return size_; }
  Document finish();

 private:
  enum class Kind { words, formula, mark, line_end, paragraph_end };
  struct Piece {
    Kind kind = Kind::words;
    Script script = Script::none;
    const Styles* styles = nullptr;
    std::u32string words;
  };
  // The body, or a text box.
  struct Flow {
    std::deque<Piece> done;
    std::vector<Piece> open;
    std::vector<Piece> boxes;
    bool has_words = false;
  };

  const Styles* share(const Styles& styles);
  void count(std::size_t characters, std::size_t pieces);

  std::deque<Flow> flows_{1};
  std::set<Styles> shared_;
  std::size_t size_ = 0;
  std::size_t pieces_ = 0;
};

}  // namespace argmine::formats::word
