#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/documents/word/style_sheet.h"

namespace argmine::formats::word {

// Word stores no list's numbers, only the rules that make them, in word/numbering.xml.
class Lists : public PartReader {
 public:
  Take open(std::string_view name) override;
  void take(Node element) override;

  // Counts the paragraph, and gives its mark, if it has one. One without words uses up its number unseen.
  std::u32string next_mark(const ParagraphFormat& paragraph, bool has_words);

 private:
  struct Level {
    std::string format;
    std::u32string pattern;  // "%1.%2)"
    std::string style_id;    // of the paragraphs that are at this level by their style
    int start = 1;
    int restarts_below = 9;  // an item at a level below this number starts it again
    bool all_decimal = false;
  };
  struct Rules {
    std::map<int, Level> levels;
    std::string borrows;  // the list style whose rules stand for these
    std::map<int, int> counts;
  };
  struct List {
    int rules = 0;
    std::map<int, Level> levels;  // in place of the rules' own
    std::map<int, int> restarts;  // until a level's first item
  };

  static Level read_level(Node level);
  Rules& rules_of(const List& list);

  std::map<int, Rules> rules_;
  std::map<int, List> lists_;
  std::map<std::string, int> lenders_;  // each list style's rules
};

}  // namespace argmine::formats::word
