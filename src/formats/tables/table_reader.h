#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "argmine/error.h"
#include "formats/json_lines.h"
#include "formats/tables/rows.h"

namespace argmine::formats {

// The user's names for the columns. An empty one means the field's own name, and "none" no such column.
struct ColumnNames {
  std::string id;
  std::string review;
  std::string rebuttal;
  std::string text;
};

// Reads CSV, TSV or a workbook as input records: a row's named columns, and all others under "fields".
class TableReader {
 public:
  enum class Holds { reviews, texts };

  // Throws where no header is found. `name` stands for the file in messages.
  TableReader(const std::string& name, std::unique_ptr<std::istream> stream, Holds holds,
              const ColumnNames& columns, const std::string& encoding);
  // The same for CSV or TSV that is already open.
  TableReader(LineReader lines, Holds holds, const ColumnNames& columns);

  // A bad row throws an Error with its place, and the next call goes on after it.
  std::optional<JsonRecord> next();
  // Which sheets were not read.
  const std::vector<std::string>& notices() const { return notices_; }

  // By its extension.
  static bool is_table(const std::filesystem::path& path);

 private:
  struct Column {
    std::string name;
    std::string field;  // empty for one of the user's own
  };
  struct Sheet {
    std::string name;  // empty in CSV
    NextRow rows;
    TableRow header;
    std::vector<Column> columns;
  };

  TableReader(std::string name, Holds holds, const ColumnNames& columns);

  void open_text(LineReader lines);
  void open_workbook(const std::string& bytes);
  std::optional<TableRow> header_among(const std::vector<TableRow>& rows) const;
  Error no_header(const std::vector<TableRow>& rows) const;
  void add_sheet(Sheet sheet);
  std::string place_of(const Sheet& sheet, std::size_t line) const;
  Json record_of(const Sheet& sheet, TableRow row) const;

  std::string name_;
  std::vector<std::pair<std::string, std::string>> wanted_;  // each field and the user's name; the text first
  std::deque<Sheet> sheets_;
  bool several_sheets_ = false;
  std::vector<std::string> notices_;
};

}  // namespace argmine::formats
