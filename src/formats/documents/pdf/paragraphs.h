#pragma once

#include "argmine/document.h"
#include "formats/documents/pdf/line.h"

namespace argmine::formats::pdf {

// Joins lines that are in the order of reading into paragraphs, across columns and pages too.
Document write_paragraphs(const std::vector<Line>& lines, double body_size);

}  // namespace argmine::formats::pdf
