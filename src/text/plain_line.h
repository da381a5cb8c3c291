#pragma once

#include <string>
#include <string_view>

namespace argmine::text {

// A text as one line that XML and line-based formats can hold: spaces squeezed, control characters left out.
std::string plain_line(std::u32string_view text);
std::string plain_line(std::string_view utf8);

}  // namespace argmine::text
