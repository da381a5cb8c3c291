#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/documents/styled_text.h"
#include "formats/documents/symbol_fonts.h"
#include "formats/documents/word/nodes.h"

namespace argmine::formats::word {

// A nudge is a run moved off the line by hand, which makes a script only if the run is short.
enum class Script { none, raised, lowered, nudged_up, nudged_down };

// What one w:rPr says. What it leaves open comes from the styles.
struct RunFormat {
  std::optional<bool> bold, italics, highlighted, struck, struck_twice, hidden;
  std::optional<std::string> colour;  // empty for black
  std::optional<Script> script, nudge;
  std::optional<SymbolFont> ascii_font, other_font;

  static RunFormat from(Node properties);
  void override_with(const RunFormat& nearer);

  bool is_struck() const { return struck == true || struck_twice == true; }
  void add_styles(Styles& styles) const;
};

struct ParagraphFormat {
  std::string style_id;
  Styles styles;   // its style's name, and "heading"
  RunFormat runs;  // what its style gives its runs
  std::optional<int> list, level;
  bool joins_next = false;  // its mark was deleted, or is hidden
  bool hidden_mark = false;
};

// Word allows a file about 4,000 styles, and as many lists.
void check_definition_count(std::size_t count);

// The named styles of word/styles.xml, and the formats that result from them.
class StyleSheet : public PartReader {
 public:
  Take open(std::string_view name) override;
  void take(Node element) override;

  // From a w:pPr or a w:rPr, which may be missing.
  ParagraphFormat paragraph(Node properties) const;
  RunFormat run(Node properties, const ParagraphFormat& paragraph) const;

 private:
  struct Style {
    std::string name;
    std::string based_on;
    RunFormat runs;
    std::optional<int> list, level, outline;
    std::optional<bool> shaded, boxed, indented;

    void read_paragraph(Node properties);
  };

  // A style with all that it inherits.
  Style resolve(std::string_view id) const;

  std::map<std::string, Style, std::less<>> styles_;
  std::string default_id_;
  RunFormat defaults_;
};

}  // namespace argmine::formats::word
