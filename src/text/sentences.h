#pragma once

#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::text {

// The sentences of English or Russian running text, in order, without the spaces around them. Every
// character that is not a space lies in exactly one. A list mark belongs to the sentence after it.
std::vector<Span> split_sentences(std::u32string_view text);

}  // namespace argmine::text
