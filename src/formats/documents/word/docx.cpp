// Word files: the body's text as it reads with all tracked changes accepted, and with its lists' numbers.
#include <charconv>
#include <set>

#include "formats/documents/documents.h"
#include "formats/documents/word/draft.h"
#include "formats/documents/word/fields.h"
#include "formats/documents/word/formula.h"
#include "formats/documents/word/lists.h"
#include "text/word_list.h"

namespace argmine::formats {
namespace word {
namespace {

// What a w:t, a w:sym or another part of a run shows.
std::u32string shown_words(Node node, const RunFormat& format) {
  const std::string_view name = node.name();
  if (name == "w:tab" || name == "w:ptab" || name == "w:br") return U" ";
  if (name == "w:noBreakHyphen") return U"-";
  if (name == "w:sym") {
    const std::string_view digits = node.attribute("w:char").value();
    std::uint16_t code = 0;
    std::from_chars(digits.begin(), digits.end(), code, 16);
    if (code < U' ' || (code >= 0xD800 && code < 0xE000)) return U"";
    const SymbolFont font = symbol_font(node.attribute("w:font").value());
    return {shown_sign(font != SymbolFont::none && code <= 0xFF ? code + 0xF000 : code, font)};
  }
  if (name != "w:t" && name != "m:t") return U"";
  std::u32string words = text::to_utf32(node.text().get());
  std::erase(words, U'\u00ad');
  const SymbolFont other = format.other_font.value_or(format.ascii_font.value_or(SymbolFont::none));
  const SymbolFont ascii = format.ascii_font.value_or(SymbolFont::none);
  for (char32_t& c : words) c = c == U'\u2011' ? U'-' : shown_sign(c, c < 0x80 ? ascii : other);
  return words;
}

class BodyReader : public PartReader {
 public:
  BodyReader(const StyleSheet& sheet, Lists& lists)
      : sheet_(sheet), lists_(lists), plain_(sheet.paragraph({})), contexts_{{plain_}} {}

  Take open(std::string_view name) override {
    static const text::WordList small(
        "w:pPr w:rPr w:trPr w:tcPr w:t m:t w:sym w:tab w:ptab w:noBreakHyphen w:fldChar w:instrText m:oMath");
    // w:rt is a reading aid that stands above its word.
    static const text::WordList unseen("w:del w:moveFrom w:rt w:tblPrEx w:tblGrid w:delText w:delInstrText");
    Frame& parent = frames_.back();
    if (parent.deleted) return Take::skip;
    if (small.contains(name)) return Take::whole;
    if (unseen.contains(name) || name.ends_with("Pr")) return Take::skip;
    // Of the ways in which the same thing is stored, the first that has text is read.
    if ((name == "mc:Choice" || name == "mc:Fallback") && draft_.size() > parent.size_at_start)
      return Take::skip;
    if (parent.is_run && !is_visible(run())) return Take::skip;

    if (name == "w:p") {
      context().paragraph = plain_;
      context().run.reset();
    } else if (name == "w:r") {
      context().run.reset();
    } else if (name == "w:br" || name == "w:cr") {
      draft_.end_line();
    } else if (name == "w:txbxContent") {
      draft_.open_box();
      contexts_.push_back({plain_});
    } else if (name == "w:tbl") {
      draft_.end_paragraph(U"", {});
    } else if (name == "w:tr") {
      rows_.emplace_back();
    } else if (name == "w:tc" && !rows_.empty()) {
      rows_.back() = {rows_.back().cells + 1, draft_.place()};
    } else {
      note_unread(name);
    }
    frames_.push_back({draft_.size(), name == "w:r", name == "m:oMathPara"});
    return Take::enter;
  }

  void close(std::string_view name) override {
    frames_.pop_back();
    if (name == "w:p") {
      end_paragraph();
    } else if (name == "w:r") {
      context().run.reset();
    } else if (name == "w:txbxContent") {
      draft_.close_box();
      contexts_.pop_back();
    } else if (name == "w:tc") {
      draft_.end_paragraph(U"", {});
    } else if (name == "w:tr") {
      // Some letters are a table, with the replies in its last column.
      if (rows_.back().cells > 1) draft_.style_since(rows_.back().last_cell, "a table's last column");
      rows_.pop_back();
    }
  }

  void take(Node element) override {
    const std::string_view name = element.name();
    if (name == "w:pPr") {
      context().paragraph = sheet_.paragraph(element);
    } else if (name == "w:rPr") {
      if (frames_.back().is_run) context().run = sheet_.run(element, context().paragraph);
    } else if (name == "w:trPr" || name == "w:tcPr") {
      frames_.back().deleted = element.child("w:del") || element.child("w:cellDel");
    } else if (name == "w:fldChar") {
      add(context().fields.pass(element.attribute("w:fldCharType").value()), run());
    } else if (name == "w:instrText") {
      context().fields.add_instruction(text::to_utf32(element.text().get()));
    } else if (name == "m:oMath") {
      add_formula(element);
    } else {
      add(shown_words(element, run()), run());
    }
  }

  Document finish() {
    Document document = draft_.finish();
    if (document.text.empty()) {
      throw bad_input("the Word file has no text; {}",
                      left_out_ ? "all of it is struck through or hidden" : "it may hold only pictures");
    }
    document.notices.assign(unread_.begin(), unread_.end());
    if (left_out_) document.notices.emplace_back("its struck-through or hidden text was left out");
    return document;
  }

 private:
  // An element that was entered.
  struct Frame {
    std::size_t size_at_start = 0;
    bool is_run = false;
    bool is_display = false;  // its formulas have lines of their own
    bool deleted = false;
  };
  // The body has one, and so has each text box.
  struct Context {
    ParagraphFormat paragraph;
    std::optional<RunFormat> run;
    Fields fields;
  };
  struct Row {
    int cells = 0;
    std::size_t last_cell = 0;
  };

  Context& context() { return contexts_.back(); }

  const RunFormat& run() {
    if (!context().run) context().run = sheet_.run({}, context().paragraph);
    return *context().run;
  }

  static bool is_visible(const RunFormat& format) { return format.hidden != true && !format.is_struck(); }

  bool shows(std::u32string_view words, const RunFormat& format) {
    if (words.empty() || context().fields.in_instruction()) return false;
    if (!is_visible(format) && !std::ranges::all_of(words, text::is_space)) left_out_ = true;
    return is_visible(format);
  }

  Styles styles_of(const RunFormat& format) {
    Styles styles = context().paragraph.styles;
    format.add_styles(styles);
    return styles;
  }

  void add(std::u32string_view words, const RunFormat& format) {
    if (!shows(words, format)) {
      // A struck space still parts the words beside it on the page.
      if (format.is_struck() && format.hidden != true && !words.empty() &&
          std::ranges::all_of(words, text::is_space))
        draft_.add(U" ", styles_of(format), Script::none);
      return;
    }
    const Script script = format.script.value_or(Script::none);
    draft_.add(words, styles_of(format), script == Script::none ? format.nudge.value_or(script) : script);
  }

  void add_formula(Node formula) {
    std::optional<RunFormat> first;
    const std::u32string words = spell_formula(formula, [&](Node node) {
      // In a formula, a tracked change stands inside the run.
      if (node.child("w:ins")) node = node.child("w:ins");
      if (node.child("w:moveTo")) node = node.child("w:moveTo");
      const RunFormat format = sheet_.run(node.child("w:rPr"), context().paragraph);
      std::u32string shown;
      for (const Node child : node.children()) shown += shown_words(child, format);
      if (!shows(shown, format)) return std::u32string();
      if (!first) first = format;
      return shown;
    });
    if (first) draft_.add_formula(frames_.back().is_display ? U" " + words + U" " : words, styles_of(*first));
  }

  void end_paragraph() {
    const ParagraphFormat& paragraph = context().paragraph;
    context().fields.end_paragraph();
    if (paragraph.joins_next) {
      if (paragraph.hidden_mark) draft_.add(U" ", {}, Script::none);
      return;
    }
    const std::u32string mark = lists_.next_mark(paragraph, draft_.has_open_words());
    if (draft_.has_open_words()) draft_.end_paragraph(mark, styles_of(paragraph.runs));
  }

  void note_unread(std::string_view name) {
    if (name == "w:footnoteReference" || name == "w:endnoteReference" || name == "w:commentReference") {
      unread_.insert("its footnotes, endnotes and margin comments were not read");
    } else if (name == "w:altChunk" || name == "w:subDoc") {
      unread_.insert("a document embedded in it was not read; open the file in Word and save it again");
    } else if (name == "w:object") {
      unread_.insert("its embedded objects, such as MathType equations, were not read");
    }
  }

  const StyleSheet& sheet_;
  Lists& lists_;
  const ParagraphFormat plain_;
  std::vector<Context> contexts_;
  std::vector<Frame> frames_{1};
  std::vector<Row> rows_;
  Draft draft_;
  std::set<std::string_view> unread_;
  bool left_out_ = false;
};

}  // namespace
}  // namespace word

Document read_docx(std::string_view bytes) {
  const office::Archive archive(bytes, "Word file");
  if (archive.has("xl/workbook.xml"))
    throw bad_input(
        "is a workbook, not prose; give it by itself, as a collection with a row for each document");
  // Word for the web numbers its parts.
  const auto find = [&](std::string_view stem) -> std::string {
    for (const char* number : {"", "2", "22", "1"}) {
      if (std::string name = fmt::format("word/{}{}.xml", stem, number); archive.has(name)) return name;
    }
    return "";
  };
  const std::string body = find("document");
  if (body.empty()) throw bad_input("a zip archive, but not a Word file: it has no word/document.xml");
  word::StyleSheet sheet;
  word::Lists lists;
  if (const std::string name = find("styles"); !name.empty()) read_part(archive, name, "w:styles", sheet);
  if (const std::string name = find("numbering"); !name.empty())
    read_part(archive, name, "w:numbering", lists);
  word::BodyReader reader(sheet, lists);
  read_part(archive, body, "w:document", reader);
  return reader.finish();
}

}  // namespace argmine::formats
