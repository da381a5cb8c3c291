#pragma once

#include <memory>
#include <string>
#include <vector>

#include "formats/lines.h"
#include "formats/tables/rows.h"

namespace argmine::formats {

// CSV and TSV. The first lines are held, so that they can be tried with each separator.
class SeparatedText {
 public:
  explicit SeparatedText(LineReader lines);

  // A separator of '\n' reads one column. The rows end before one that is broken.
  std::vector<TableRow> opening(char separator) const;
  // All rows, once. A broken quotation or a bad byte throws, and no row after it can be told.
  NextRow rows(char separator) const;

 private:
  std::shared_ptr<LineReader> lines_;
  std::vector<std::string> opening_;
};

}  // namespace argmine::formats
