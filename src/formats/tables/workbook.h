#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/tables/rows.h"

namespace argmine::formats {

// Unpacked, in all. A larger collection belongs in CSV or JSON Lines, which stream.
constexpr std::size_t workbook_bytes = 100'000'000;

struct WorkSheet {
  std::string name;
  bool hidden = false;
  NextRow rows;  // those that hold something. Each copy starts where its original stands.
};

// The sheets of an .xlsx file, with each cell as text. A formula gives the value that was saved with it.
std::vector<WorkSheet> read_workbook(std::string_view bytes);

// "A" for 0, "AA" for 26.
std::string column_letters(std::size_t column);

}  // namespace argmine::formats
