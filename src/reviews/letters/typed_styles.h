#pragma once

#include <string_view>
#include <vector>

#include "argmine/document.h"

namespace argmine::letters {

// What plain text and Markdown have in place of styles: ">", stars, quotation marks, indentation and tags.
std::vector<StyledSpan> typed_styles(std::u32string_view letter);

}  // namespace argmine::letters
