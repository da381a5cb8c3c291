#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace argmine {

// How many bytes must be added, removed or changed to make one word of the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

// For names and keys. Bytes outside ASCII stay as they are, whatever the locale.
std::string ascii_lower(std::string_view word);

}  // namespace argmine
