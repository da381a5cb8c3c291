#include "formats/tables/workbook.h"

#include <charconv>
#include <filesystem>
#include <map>
#include <memory>
#include <utility>

#include "formats/office/part.h"
#include "formats/tables/cell_formats.h"
#include "support/errors.h"
#include "support/limits.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

using office::Node;

// Calls `use` on each element called `wanted` that is under the top, or under a `parent` there.
void for_each_element(const office::Archive& archive, const std::string& part, std::string_view root,
                      std::string_view parent, std::string_view wanted,
                      const std::function<void(Node)>& use) {
  struct Picker : office::PartReader {
    Take open(std::string_view name) override {
      return name == wanted ? Take::whole : name == parent ? Take::enter : Take::skip;
    }
    void take(Node element) override { use(element); }

    std::string_view parent;
    std::string_view wanted;
    std::function<void(Node)> use;
  } picker;
  picker.parent = parent;
  picker.wanted = wanted;
  picker.use = use;
  office::read_part(archive, part, root, picker);
}

// A workbook writes a character that XML cannot hold as _x000D_. Line ends become line feeds.
std::string unescaped(std::string_view stored) {
  std::string plain;
  for (std::size_t i = 0; i < stored.size(); ++i) {
    const std::string_view next = stored.substr(i, 7);
    unsigned code = 0;
    if (next.size() == 7 && next.starts_with("_x") && next[6] == '_' &&
        std::from_chars(&next[2], &next[6], code, 16).ptr == &next[6] && (code < 0xD800 || code > 0xDFFF)) {
      plain += text::to_utf8(std::u32string(1, code));
      i += 6;
    } else {
      plain += stored[i];
    }
  }
  std::string lines;
  for (std::size_t i = 0; i < plain.size(); ++i) {
    if (plain[i] != '\r' || plain[i + 1] != '\n') lines += plain[i] == '\r' ? '\n' : plain[i];
  }
  return lines;
}

// Without the phonetic guides, which are in <rPh>.
std::string string_in(Node item) {
  std::string stored = item.child_value("t");
  for (const Node run : item.children("r")) stored += run.child_value("t");
  return unescaped(stored);
}

// Many cells may share one long string, so a row is spelled out only when it is asked for.
class Workbook {
 public:
  struct Cell {
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    std::size_t string = 0;
  };

  explicit Workbook(std::string_view bytes) : archive_(bytes, "workbook") {
    if (!archive_.has(book_))
      throw bad_input("a zip archive, but not a workbook: save it as .xlsx or as CSV");
    check_document_size(archive_.xml_bytes(), "the workbook, unpacked", workbook_bytes);
    std::string strings;
    std::string styles;
    for_each_element(
        archive_, "xl/_rels/workbook.xml.rels", "Relationships", "", "Relationship", [&](Node link) {
          const std::string_view type = link.attribute("Type").value();
          const std::string part = (std::filesystem::path("/xl") / link.attribute("Target").value())
                                       .lexically_normal()
                                       .relative_path();
          if (type.ends_with("/worksheet")) parts_[link.attribute("Id").value()] = part;
          if (type.ends_with("/sharedStrings")) strings = part;
          if (type.ends_with("/styles")) styles = part;
        });
    if (archive_.has(strings))
      for_each_element(archive_, strings, "sst", "", "si", [&](Node item) { keep(string_in(item)); });
    shared_ = strings_->size();
    if (archive_.has(styles)) read_formats(styles);
    for_each_element(archive_, book_, "workbook", "", "workbookPr",
                     [&](Node settings) { from_1904_ = settings.attribute("date1904").as_bool(); });
  }

  std::vector<WorkSheet> sheets() {
    std::vector<WorkSheet> sheets;
    for_each_element(archive_, book_, "workbook", "sheets", "sheet", [&](Node entry) {
      const auto id = entry.find_attribute(
          [](pugi::xml_attribute own) { return std::string_view(own.name()).ends_with(":id"); });
      const auto part = parts_.extract(id.value());
      if (!part) return;  // a chart
      const std::string name = entry.attribute("name").value();
      const bool hidden = std::string_view(entry.attribute("state").as_string("visible")) != "visible";
      sheets.push_back({name, hidden, hidden ? NextRow() : read_rows(part.mapped(), name)});
    });
    return sheets;
  }

 private:
  // A part need not be named .xml, and so may be missing from the stated sizes.
  void spend(std::size_t bytes) {
    check_document_size(spent_ += bytes, "the workbook, unpacked", workbook_bytes);
  }

  std::size_t keep(std::string text) {
    spend(text.size() + 8);
    strings_->push_back(std::move(text));
    return strings_->size() - 1;
  }

  void read_formats(const std::string& part) {
    std::map<int, CellFormat> own;
    for_each_element(archive_, part, "styleSheet", "numFmts", "numFmt", [&](Node format) {
      const int id = format.attribute("numFmtId").as_int();
      own[id] = {id, format.attribute("formatCode").value()};
    });
    for_each_element(archive_, part, "styleSheet", "cellXfs", "xf", [&](Node style) {
      const int id = style.attribute("numFmtId").as_int();
      spend(8);
      formats_.push_back(own.contains(id) ? own[id] : CellFormat(id, ""));
    });
  }

  std::size_t read_value(Node cell) {
    const std::string_view type = cell.attribute("t").as_string("n");
    const std::string value = cell.child_value("v");
    if (type == "inlineStr") return keep(string_in(cell.child("is")));
    if (value.empty() && type != "str" && !cell.child("f").empty())
      throw bad_input("its formula has no saved value; open the workbook and save it again");
    if (type == "s" && !value.empty()) {
      const std::size_t index = cell.child("v").text().as_ullong(SIZE_MAX);
      if (index >= shared_) throw bad_input("the workbook is damaged, and lacks this cell's text");
      return index;
    }
    if (type == "b") return keep(value == "1" ? "TRUE" : "FALSE");
    double number = 0;
    if (type != "n" || std::from_chars(value.data(), value.data() + value.size(), number).ec != std::errc())
      return keep(unescaped(value));
    const std::size_t style = cell.attribute("s").as_uint();
    return keep((style < formats_.size() ? formats_[style] : CellFormat()).shown(number, from_1904_));
  }

  NextRow read_rows(const std::string& part, const std::string& name) {
    const auto cells = std::make_shared<std::vector<Cell>>();
    std::uint32_t row = 0;
    for_each_element(archive_, part, "worksheet", "sheetData", "row", [&](Node element) {
      row = element.attribute("r").as_uint(row + 1);
      std::uint32_t column = 0;  // from 1
      for (const Node cell : element.children("c")) {
        std::uint32_t named = 0;
        for (const char* c = cell.attribute("r").value(); *c >= 'A' && *c <= 'Z' && named <= most_columns;
             ++c)
          named = 26 * named + (*c - 'A' + 1);
        column = named > 0 ? named : column + 1;
        if (cell.first_child().empty()) continue;
        at_place(fmt::format("sheet \"{}\", cell {}{}", name, column_letters(column - 1), row), [&] {
          const std::size_t string = read_value(cell);
          if ((*strings_)[string].empty()) return;
          if (column > most_columns) throw bad_input("it is past the limit of {} columns", most_columns);
          spend(8);
          cells->push_back({row, column - 1, string});
        });
      }
    });
    return [cells, strings = strings_, next = std::size_t{0}]() mutable -> std::optional<TableRow> {
      if (next == cells->size()) return std::nullopt;
      TableRow whole{(*cells)[next].row};
      std::size_t bytes = 0;
      for (; next < cells->size() && (*cells)[next].row == whole.line; ++next) {
        const Cell& cell = (*cells)[next];
        check_document_size(bytes += (*strings)[cell.string].size(), fmt::format("row {}", whole.line));
        whole.cells.resize(std::max<std::size_t>(whole.cells.size(), cell.column + 1));
        whole.cells[cell.column] = (*strings)[cell.string];
      }
      return whole;
    };
  }

  const std::string book_ = "xl/workbook.xml";
  office::Archive archive_;
  std::map<std::string, std::string> parts_;  // of the sheets, by their links' ids
  std::shared_ptr<std::vector<std::string>> strings_ = std::make_shared<std::vector<std::string>>();
  std::size_t shared_ = 0;  // how many of them are the file's shared strings
  std::vector<CellFormat> formats_;
  bool from_1904_ = false;
  std::size_t spent_ = 0;
};

}  // namespace

std::vector<WorkSheet> read_workbook(std::string_view bytes) { return Workbook(bytes).sheets(); }

std::string column_letters(std::size_t column) {
  return (column < 26 ? "" : column_letters(column / 26 - 1)) + static_cast<char>('A' + column % 26);
}

}  // namespace argmine::formats
