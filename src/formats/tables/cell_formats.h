#pragma once

#include <string>
#include <string_view>

namespace argmine::formats {

// A workbook stores a date, and an id such as 007, as a number. Only its format tells what it is.
class CellFormat {
 public:
  CellFormat() = default;
  // `code` is empty for a format that is built in.
  CellFormat(int id, std::string_view code);

  // Dates and times in ISO 8601, and other numbers to the 15 digits that a spreadsheet keeps.
  std::string shown(double value, bool from_1904) const;

 private:
  bool date_ = false;
  bool time_ = false;
  bool percent_ = false;
  std::size_t digits_ = 0;  // at least, with zeros in front
};

}  // namespace argmine::formats
