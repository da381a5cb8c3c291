#pragma once

#include <string_view>

// Fonts that draw other signs than their characters name: "m" in Symbol shows as μ. Word, and the PDF files
// that it writes, often store such a sign at U+F000 plus its place in the font.
namespace argmine::formats {

enum class SymbolFont { none, symbol, wingdings };

SymbolFont symbol_font(std::string_view name);

inline bool is_font_code(char32_t c) { return c >= 0xF020 && c <= 0xF0FF; }

// What `c` shows as. A code above U+F000 in a font of no known kind is taken to be Symbol's.
char32_t shown_sign(char32_t c, SymbolFont font);

}  // namespace argmine::formats
