#include "formats/documents/symbol_fonts.h"

#include <map>
#include <string>

#include "support/spelling.h"

namespace argmine::formats {
namespace {

// From 0x20, and from 0xA0.
constexpr std::u32string_view symbol_low =
    U" !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
constexpr std::u32string_view symbol_high =
    U"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";
static_assert(symbol_low.size() == 95 && symbol_high.size() == 95);

// Its other signs are ornaments, which people use as bullets.
char32_t wingding(char32_t place) {
  static const std::map<char32_t, char32_t> signs = {
      {0x20, U' '}, {0x4A, U'☺'}, {0x4C, U'☹'}, {0x6F, U'☐'}, {0xA8, U'☐'}, {0xDF, U'←'}, {0xE0, U'→'},
      {0xE1, U'↑'}, {0xE2, U'↓'}, {0xE7, U'←'}, {0xE8, U'→'}, {0xE9, U'↑'}, {0xEA, U'↓'}, {0xEF, U'⇐'},
      {0xF0, U'⇒'}, {0xF3, U'⇔'}, {0xFB, U'✗'}, {0xFC, U'✓'}, {0xFD, U'☒'}, {0xFE, U'☑'}};
  if (place >= 0x81 && place <= 0x8A) return U'①' + (place - 0x81);
  if (place >= 0x8C && place <= 0x95) return U'①' + (place - 0x8C);
  const auto sign = signs.find(place);
  return sign == signs.end() ? U'•' : sign->second;
}

}  // namespace

SymbolFont symbol_font(std::string_view name) {
  const std::string lower = ascii_lower(std::string(name));
  if (lower == "symbol" || lower == "symbolmt") return SymbolFont::symbol;
  return lower.starts_with("wingdings") || lower == "webdings" ? SymbolFont::wingdings : SymbolFont::none;
}

char32_t shown_sign(char32_t c, SymbolFont font) {
  // Whoever typed the micro sign meant it, whatever the font.
  if (!is_font_code(c) && (font == SymbolFont::none || c < 0x20 || c > 0xFF || c == 0xA0 || c == U'µ'))
    return c;
  const char32_t place = c & 0xFF;
  if (font == SymbolFont::wingdings) return wingding(place);
  if (place < 0x7F) return symbol_low[place - 0x20];
  return place >= 0xA0 && place < 0xFF ? symbol_high[place - 0xA0] : c;
}

}  // namespace argmine::formats
