#pragma once

#include <string_view>
#include <vector>

#include "argmine/thread.h"

namespace argmine::threads {

// Finds the comments that a section of a letter quotes, and their replies: sets its `items` and `told_by`.
// Where nothing tells them apart, there are no items. `review` is the original's text, or empty.
void separate_comments(Section& section, std::u32string_view letter, const std::vector<StyledSpan>& styles,
                       const std::string& review);

}  // namespace argmine::threads
