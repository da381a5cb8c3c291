#pragma once

#include <string_view>
#include <vector>

#include "formats/documents/pdf/page.h"

namespace argmine::formats::pdf {

// pdftohtml rounds places, so it is asked to enlarge the page.
constexpr int zoom = 3;

// The pages in the outputs of `pdftohtml -xml` and `pdftotext -bbox`. What makes no sense is passed over.
std::vector<Page> read_poppler_xml(std::string_view xml, std::string_view word_boxes);

}  // namespace argmine::formats::pdf
