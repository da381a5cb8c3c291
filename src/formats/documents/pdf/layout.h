#pragma once

#include <string_view>

#include "argmine/document.h"

namespace argmine::formats {

// The text that a reader sees, from the outputs of `pdftohtml -xml -zoom 3` and of `pdftotext -bbox`. The
// second only places some powers and indices, and may be empty. It starts no program, and takes any bytes.
Document read_pdf_layout(std::string_view poppler_xml, std::string_view word_boxes = "");

}  // namespace argmine::formats
