#pragma once

#include <span>
#include <string>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/thread.h"
#include "formats/office/writing.h"
#include "report/format.h"

// Results as tables. Units count from 1, as in every report for people.
namespace argmine::report {

using formats::office::Cell;

// One document's part of a table.
struct Table {
  struct Row {
    std::vector<Cell> cells;
    std::string fields;  // the user's own, as JSON or empty
  };

  std::string name;
  std::vector<std::string> columns;
  std::vector<Row> rows;
};

inline Cell cell_of(std::string_view text) { return {std::string(text)}; }
inline Cell count_cell(std::size_t count) { return {std::to_string(count), true}; }
inline Cell flag_cell(bool flag) { return {flag ? "true" : "false"}; }
// Empty for what the user corrected.
Cell probability_cell(double probability, bool corrected);

// A row for each point. A review with none gets one too.
Table point_table(const Thread& thread);
Table review_table(const Thread& thread);
// No rows unless the thread has a ledger.
Table ledger_table(const Thread& thread);

Table unit_table(const ArgumentTree& tree);
Table unit_table(const DiscourseTree& tree);
Table text_table(const ArgumentTree& tree);
Table text_table(const DiscourseTree& tree);

// The first document gets the header, after the byte-order mark that Excel needs to read UTF-8. It also
// decides which of the user's fields get columns; any others go into `other_fields`.
std::string to_csv(const Table& table, Stream& stream);
// Tables of one name share a sheet.
std::string to_workbook(std::span<const Table> tables);

}  // namespace argmine::report
