#include "report/tables/spreadsheet.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "report/escape.h"
#include "report/user_fields.h"
#include "support/json.h"

namespace argmine::report {
namespace {

constexpr std::string_view other_fields = "other_fields";

std::string column_for(const std::string& field, const Table& table) {
  const bool taken = field == other_fields || std::ranges::count(table.columns, field) > 0;
  return taken ? field + " (yours)" : field;
}

std::string csv_cell(const Cell& cell) {
  const bool word = cell.text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
  return cell.number || word ? cell.text : csv_text(cell.text);
}

std::string csv_line(const std::vector<Cell>& cells) {
  std::vector<std::string> texts;
  std::ranges::transform(cells, std::back_inserter(texts), csv_cell);
  return fmt::format("{}\r\n", fmt::join(texts, ","));
}

}  // namespace

Cell probability_cell(double probability, bool corrected) {
  return corrected ? Cell() : Cell{fmt::format("{:.2f}", probability), true};
}

std::string to_csv(const Table& table, Stream& stream) {
  std::string lines;
  if (stream.first) {
    std::vector<Cell> header;
    std::ranges::transform(table.columns, std::back_inserter(header), cell_of);
    for (const UserField& field : fields_in(table.rows.empty() ? "" : table.rows[0].fields)) {
      stream.user_columns.push_back(field.name);
      header.push_back({column_for(field.name, table)});
    }
    header.push_back(cell_of(other_fields));
    lines = "\ufeff" + csv_line(header);
  }
  std::map<std::string_view, std::size_t> places;
  for (const std::string& name : stream.user_columns)
    places.emplace(name, table.columns.size() + places.size());
  for (const Table::Row& row : table.rows) {
    std::vector<Cell> cells = row.cells;
    cells.resize(table.columns.size() + places.size());
    Json::object_t others;
    for (const auto& [name, value, number] : fields_in(row.fields)) {
      if (const auto place = places.find(name); place != places.end()) {
        cells[place->second] = {value, number};
      } else {
        others.emplace_back(name, value);
      }
    }
    cells.push_back({others.empty() ? "" : Json(others).dump()});
    lines += csv_line(cells);
  }
  return lines;
}

std::string to_workbook(std::span<const Table> tables) {
  using formats::office::Sheet;
  std::vector<Sheet> sheets;
  std::map<std::pair<std::string, std::string>, std::size_t> places;  // by sheet and field
  for (const Table& table : tables) {
    if (table.rows.empty()) continue;
    auto sheet = std::ranges::find(sheets, table.name, &Sheet::name);
    if (sheet == sheets.end()) sheet = sheets.insert(sheet, {table.name, table.columns});
    for (const Table::Row& row : table.rows) {
      std::vector<Cell>& cells = sheet->rows.emplace_back(row.cells);
      for (const auto& [name, value, number] : fields_in(row.fields)) {
        const auto [place, added] = places.emplace(std::pair(table.name, name), sheet->header.size());
        if (added) sheet->header.push_back(column_for(name, table));
        cells.resize(sheet->header.size());
        cells[place->second] = {value, number};
      }
    }
  }
  if (sheets.empty()) sheets.push_back({tables.back().name, tables.back().columns});
  return formats::office::workbook_file(sheets);
}

}  // namespace argmine::report
