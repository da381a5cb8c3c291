#pragma once

#include <string>
#include <string_view>

namespace argmine::text {

// The one-byte code page that English or Russian text is most likely in: Windows-1252, Windows-1251, KOI8-R,
// DOS's 866 or Mac Roman. ICU's detector does not know the last two.
const char* guess_code_page(std::string_view bytes);

// To UTF-8, from an encoding that ICU knows by this name.
std::string convert(std::string_view bytes, const char* encoding);

}  // namespace argmine::text
