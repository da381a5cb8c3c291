#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace argmine::text {

// For each offset of a text, its end included, how many letters and digits come before it. Spans measured
// this way compare equal whichever side of a boundary the spaces and the punctuation went to.
std::vector<std::size_t> letter_offsets(std::string_view utf8);

// Whether two texts differ in nothing but spaces and punctuation.
bool same_letters(std::string_view a, std::string_view b);

}  // namespace argmine::text
