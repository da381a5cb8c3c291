#include <fmt/format.h>

#include <algorithm>

#include "formats/office/package.h"
#include "formats/office/writing.h"
#include "formats/tables/workbook.h"
#include "support/errors.h"
#include "text/decode.h"
#include "text/unicode.h"

namespace argmine::formats::office {
namespace {

// Excel's limits. It counts a cell's 32,767 characters in UTF-16, where one of ours may be two.
constexpr std::size_t cell_length = 16'000;
constexpr std::size_t sheet_rows = 1'048'576;
constexpr std::size_t sheet_columns = 16'384;

// Styles 1 and 2 have the number format "text", so that editing a cell does not make a formula of it either.
constexpr std::string_view cell_styles =
    R"(<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>)"
    R"(<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="4"><xf/>)"
    R"(<xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/>)"
    R"(<xf numFmtId="49" applyNumberFormat="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>)"
    R"(<xf applyAlignment="1"><alignment horizontal="left" vertical="top"/></xf></cellXfs>)";

std::string text_cell(const std::string& place, int style, std::string text) {
  // Excel would read "_x0041_" as an A.
  for (std::size_t at = text.find("_x"); at != std::string::npos; at = text.find("_x", at + 2)) {
    if (at + 6 < text.size() && text[at + 6] == '_') text.insert(at, "_x005F");
    if (text.compare(at, 7, "_x005F_") == 0) at += 6;
  }
  return fmt::format(R"(<c r="{}" s="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)", place,
                     style, xml_text(text));
}

class SheetXml {
 public:
  explicit SheetXml(const Sheet& sheet) : widths_(sheet.header.size()) {
    std::vector<Cell> header;
    header.reserve(sheet.header.size());
    for (const std::string& name : sheet.header) header.push_back({name});
    add(header, 1);
    for (const std::vector<Cell>& row : sheet.rows) add(row, 2);
    if (count_ > sheet_rows || widths_.size() > sheet_columns)
      throw bad_input("a workbook cannot hold {} rows of {} columns; write CSV or JSON", count_,
                      widths_.size());
  }

  std::string write() const {
    std::string columns;
    for (std::size_t i = 0; i < widths_.size(); ++i)
      columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i + 1,
                             std::min<std::size_t>(widths_[i] + 4, 60));
    return fmt::format(
        R"(<worksheet xmlns="{}/spreadsheetml/2006/main"><sheetViews><sheetView workbookViewId="0">)"
        R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>)"
        R"(<cols>{}</cols><sheetData>{}</sheetData><autoFilter ref="A1:{}{}"/></worksheet>)",
        schemas, columns, rows_, column_letters(widths_.size() - 1), count_);
  }

 private:
  void add(const std::vector<Cell>& cells, int style) {
    std::vector<std::u32string> texts;
    std::size_t longest = 1;
    for (const Cell& cell : cells)
      longest = std::max(longest, texts.emplace_back(text::to_utf32(text::showable(cell.text))).size());
    for (std::size_t from = 0; from < longest; from += cell_length) {
      rows_ += fmt::format(R"(<row r="{}">)", ++count_);
      for (std::size_t i = 0; i < cells.size(); ++i) {
        if (texts[i].size() <= from) continue;
        widths_.at(i) = std::max(widths_.at(i), texts[i].size());
        const std::string place = column_letters(i) + std::to_string(count_);
        rows_ += cells[i].number ? fmt::format(R"(<c r="{}" s="3"><v>{}</v></c>)", place, cells[i].text)
                                 : text_cell(place, style, text::to_utf8(texts[i].substr(from, cell_length)));
      }
      rows_ += "</row>";
    }
  }

  std::vector<std::size_t> widths_;
  std::string rows_;
  std::size_t count_ = 0;
};

}  // namespace

std::string workbook_file(const std::vector<Sheet>& sheets) {
  std::vector<NewPart> parts = {{"workbook.xml", "spreadsheetml.sheet.main"}};
  std::string list;
  for (const Sheet& sheet : sheets) {
    list += fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="part{1}"/>)", xml_text(sheet.name),
                        parts.size());
    parts.push_back({fmt::format("worksheets/sheet{}.xml", parts.size()), "spreadsheetml.worksheet",
                     "worksheet", SheetXml(sheet).write()});
  }
  parts[0].xml = fmt::format(
      R"(<workbook xmlns="{0}/spreadsheetml/2006/main" xmlns:r="{0}/officeDocument/2006/relationships">)"
      R"(<bookViews><workbookView/></bookViews><sheets>{1}</sheets></workbook>)",
      schemas, list);
  parts.push_back({"styles.xml", "spreadsheetml.styles", "styles",
                   fmt::format(R"(<styleSheet xmlns="{}/spreadsheetml/2006/main">{}</styleSheet>)", schemas,
                               cell_styles)});
  return package_of("xl", parts);
}

}  // namespace argmine::formats::office
