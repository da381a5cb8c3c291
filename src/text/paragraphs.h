#pragma once

#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::text {

// The lines that the writer meant: paragraphs, headings and list items, without the spaces around them.
// A line break that a PDF or an e-mail program put in to fit a margin does not end one.
std::vector<Span> split_paragraphs(std::u32string_view text);

}  // namespace argmine::text
