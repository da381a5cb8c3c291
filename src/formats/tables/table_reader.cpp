#include "formats/tables/table_reader.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "formats/tables/separated.h"
#include "formats/tables/workbook.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/limits.h"
#include "text/plain_line.h"
#include "text/unicode.h"

namespace argmine::formats {
namespace {

std::string column_key(const std::string& name) {
  return name.size() > 1000 ? name : text::fold(text::to_utf32(text::plain_line(name)));
}

bool is_blank(const std::string& cell) { return cell.find_first_not_of(" \t\n") == std::string::npos; }

std::size_t filled_cells(const TableRow& row) {
  return row.cells.size() - std::ranges::count_if(row.cells, is_blank);
}

// A title may be the very word, so a row of several cells goes before a row of one.
auto header_rank(const TableRow& row) {
  return std::tuple(filled_cells(row) < 2, row.line, row.cells.size() == 1 ? 0 : 1,
                    -static_cast<std::ptrdiff_t>(filled_cells(row)));
}

}  // namespace

bool TableReader::is_table(const std::filesystem::path& path) {
  static const std::set<std::string> known = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods"};
  return known.contains(extension_of(path));
}

TableReader::TableReader(std::string name, Holds holds, const ColumnNames& columns) : name_(std::move(name)) {
  if (holds == Holds::reviews) {
    wanted_ = {{"review", columns.review}, {"rebuttal", columns.rebuttal}, {"id", columns.id}};
  } else {
    wanted_ = {{"text", columns.text}, {"id", columns.id}, {"language", ""}};
  }
}

TableReader::TableReader(LineReader lines, Holds holds, const ColumnNames& columns)
    : TableReader(lines.name(), holds, columns) {
  open_text(std::move(lines));
}

TableReader::TableReader(const std::string& name, std::unique_ptr<std::istream> stream, Holds holds,
                         const ColumnNames& columns, const std::string& encoding)
    : TableReader(name, holds, columns) {
  const std::string extension = extension_of(name);
  if (!extension.starts_with(".xls") && extension != ".ods") {
    open_text({std::move(stream), name, encoding});
    return;
  }
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (stream->read(block.data(), block.size()) || stream->gcount() > 0)
    check_document_size(bytes.append(block.data(), stream->gcount()).size(), name, workbook_bytes);
  if (!bytes.starts_with("PK"))
    throw bad_input("{}: is an old workbook (.xls), has a password, or is none; save it as .xlsx or as CSV",
                    name);
  open_workbook(bytes);
}

void TableReader::open_text(LineReader lines) {
  const SeparatedText text(std::move(lines));
  std::optional<TableRow> best;
  char chosen = 0;
  std::vector<TableRow> tried;
  for (const char separator : std::string_view("\n\t;,|")) {
    const std::vector<TableRow> rows = text.opening(separator);
    const std::optional<TableRow> header = header_among(rows);
    if (header && (!best || header_rank(*header) < header_rank(*best))) {
      best = header;
      chosen = separator;
    }
    tried.insert(tried.end(), rows.begin(), rows.end());
  }
  if (!best) throw no_header(tried);
  add_sheet({"", text.rows(chosen), *best});
}

void TableReader::open_workbook(const std::string& bytes) {
  std::vector<TableRow> tried;
  for (const WorkSheet& sheet : at_place(name_, [&] { return read_workbook(bytes); })) {
    std::vector<TableRow> rows;
    for (NextRow next = sheet.rows; next && rows.size() < 20;) {
      std::optional<TableRow> row = at_place(name_, next);
      if (!row) break;
      rows.push_back(std::move(*row));
    }
    if (const std::optional<TableRow> header = header_among(rows)) {
      add_sheet({sheet.name, sheet.rows, *header});
    } else if (sheet.hidden || !rows.empty()) {
      notices_.push_back(
          fmt::format("{}: the sheet \"{}\" was not read: {}", name_, sheet.name,
                      sheet.hidden ? "it is hidden" : "it has no column for the " + wanted_[0].first));
    }
    if (tried.empty()) tried = rows;
  }
  if (sheets_.empty()) throw no_header(tried);
  several_sheets_ = sheets_.size() > 1;
}

std::optional<TableRow> TableReader::header_among(const std::vector<TableRow>& rows) const {
  const auto& [field, name] = wanted_.front();
  const std::string key = column_key(name.empty() ? field : name);
  std::optional<TableRow> best;
  for (const TableRow& row : rows) {
    if (std::ranges::count(row.cells, key, column_key) > 0 &&
        (!best || header_rank(row) < header_rank(*best)))
      best = row;
  }
  return best;
}

Error TableReader::no_header(const std::vector<TableRow>& rows) const {
  const auto& [field, name] = wanted_.front();
  // The likeliest header is the first row of several short cells.
  const TableRow* likeliest = nullptr;
  for (const TableRow& row : rows) {
    const bool short_cells =
        std::ranges::all_of(row.cells, [](const std::string& cell) { return cell.size() < 80; });
    if (short_cells && filled_cells(row) > 1 && (likeliest == nullptr || row.line < likeliest->line))
      likeliest = &row;
  }
  return bad_input("{}: no column is called \"{}\"{}; name the one that holds the {} with --{}-column", name_,
                   name.empty() ? field : name,
                   likeliest == nullptr
                       ? ""
                       : fmt::format(" (row {} has: {})", likeliest->line, fmt::join(likeliest->cells, ", ")),
                   field, field);
}

void TableReader::add_sheet(Sheet sheet) {
  std::vector<std::string> keys;
  std::set<std::string> taken;
  for (const std::string& cell : sheet.header.cells) {
    keys.push_back(column_key(cell));
    std::string name = text::plain_line(cell);
    if (!name.empty() && !taken.insert(name).second) name += " " + column_letters(sheet.columns.size());
    sheet.columns.push_back({name});
  }
  const std::string place = place_of(sheet, sheet.header.line);
  for (const auto& [field, name] : wanted_) {
    const std::string key = column_key(name.empty() ? field : name);
    const auto count = std::ranges::count(keys, key);
    if (count > 1) throw bad_input("{}: {} columns are called \"{}\"; rename all but one", place, count, key);
    if (count == 1) {
      Column& column = sheet.columns[std::ranges::find(keys, key) - keys.begin()];
      if (!column.field.empty() && !name.empty())
        throw bad_input("{}: the column \"{}\" cannot hold both the {} and the {}", place, key, column.field,
                        field);
      if (column.field.empty()) column.field = field;
    }
    // Any other column may be the rebuttal under another name, and every point would seem ignored.
    const bool others = filled_cells(sheet.header) > 1 + (std::ranges::count(keys, "id") > 0 ? 1U : 0U);
    if (count == 0 && key != "none" && (!name.empty() || (field == "rebuttal" && others))) {
      throw bad_input(
          "{}: no column is called \"{}\"; name the one that holds the {}, or \"none\", with --{}-column",
          place, key, field, field);
    }
  }
  sheets_.push_back(std::move(sheet));
}

std::string TableReader::place_of(const Sheet& sheet, std::size_t line) const {
  return sheet.name.empty() ? fmt::format("{}:{}", name_, line)
                            : fmt::format("{}: sheet \"{}\", row {}", name_, sheet.name, line);
}

Json TableReader::record_of(const Sheet& sheet, TableRow row) const {
  const std::size_t width = sheet.columns.size();
  if (sheet.name.empty()) {
    const auto beyond = row.cells.begin() + static_cast<std::ptrdiff_t>(std::min(width, row.cells.size()));
    // Only empty cells at the end may be left off, and only the user's own.
    const auto missing = sheet.columns.begin() + (beyond - row.cells.begin());
    if (!std::all_of(beyond, row.cells.end(), is_blank) ||
        std::any_of(missing, sheet.columns.end(),
                    [](const Column& column) { return !column.field.empty(); })) {
      throw bad_input(
          "the row has {} cells and the header {}; a cell with a separator or a line break needs quotation "
          "marks",
          row.cells.size(), width);
    }
  }
  row.cells.resize(std::max(width, row.cells.size()));
  Json record = wanted_.front().first == "review" ? Json{{"rebuttal", ""}} : Json::object();
  Json fields = several_sheets_ ? Json{{"sheet", sheet.name}} : Json::object();
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    const Column column = i < width ? sheet.columns[i] : Column();
    const std::string& cell = row.cells[i];
    if (!column.field.empty()) {
      record[column.field] = column.field == "id" ? text::plain_line(cell) : cell;
    } else if (!column.name.empty() || !is_blank(cell)) {
      fields[column.name.empty() ? "column " + column_letters(i) : column.name] = cell;
    }
  }
  record["fields"] = std::move(fields);
  return record;
}

std::optional<JsonRecord> TableReader::next() {
  while (!sheets_.empty()) {
    const Sheet& sheet = sheets_.front();
    std::optional<TableRow> row;
    try {
      row = sheet.rows();
    } catch (const Error& error) {
      const std::string where =
          sheet.name.empty() ? "" : fmt::format("{}: sheet \"{}\", ", name_, sheet.name);
      sheets_.pop_front();
      throw Error(error.kind(), where + error.what() + "; the rows after it were not read");
    }
    if (!row) {
      sheets_.pop_front();
    } else if (row->line > sheet.header.line && filled_cells(*row) > 0 && row->cells != sheet.header.cells) {
      const std::string place = place_of(sheet, row->line);
      return JsonRecord{at_place(place, [&] { return record_of(sheet, std::move(*row)); }), place};
    }
  }
  return std::nullopt;
}

}  // namespace argmine::formats
