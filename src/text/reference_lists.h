#pragma once

#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::text {

// Which paragraphs belong to a list of references, its heading included. A list is known by its entries: a
// heading such as "Sources" only lowers the bar for those under it, and the text after them goes on.
std::vector<bool> find_reference_lists(std::u32string_view text, const std::vector<Span>& paragraphs);

}  // namespace argmine::text
