#pragma once

#include "formats/documents/pdf/line.h"

namespace argmine::formats::pdf {

// The page's lines in the order of reading: a column at a time, and a table of prose a cell at a time.
std::vector<Line> lines_in_order(const Page& page);

}  // namespace argmine::formats::pdf
