#pragma once

#include <string_view>
#include <vector>

namespace argmine::text {

// For a text that a treebank has cut into tokens ("we do n't , ( yet )"), marks the spaces that no writer
// would have typed. A text with ordinary spacing gets no marks.
std::vector<bool> tokeniser_spaces(std::u32string_view text);

}  // namespace argmine::text
