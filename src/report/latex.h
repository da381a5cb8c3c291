#pragma once

#include <string>
#include <vector>

#include "formats/office/writing.h"

namespace argmine::report {

// A whole document for pdflatex or lualatex. The user's text cannot become a command.
std::string latex_file(const std::vector<formats::office::Paragraph>& paragraphs);

}  // namespace argmine::report
