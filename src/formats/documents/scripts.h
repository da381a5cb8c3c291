#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

// Powers and indices in plain text, so that 10⁶ never reads as 106. Pass a whole script at once.
namespace argmine::formats {
namespace scripts {

struct Alphabet {
  char32_t sign;
  std::u32string_view plain;
  std::u32string_view small;  // each of `plain` as a script
  std::u32string_view kept;   // these look like scripts already
};

// People type a minus as a hyphen or a dash, and a degree as a raised ring.
constexpr Alphabet above{U'^', U"0123456789+-−–‐‑=()abcdefghijklmnoprstuvwxyzT∘◦",
                         U"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ°°", U"®™©℠°ºª*∗†‡§¶′″‴'’"};
constexpr Alphabet below{U'_', U"0123456789+-−–‐‑=()aehijklmnoprstuvx",
                         U"₀₁₂₃₄₅₆₇₈₉₊₋₋₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", U""};
static_assert(above.plain.size() == above.small.size() && below.plain.size() == below.small.size());

// The ending of "2nd" and a citation such as "[12]" mean the same on the line.
inline bool is_raised_for_looks(std::u32string_view script) {
  constexpr std::array<std::u32string_view, 7> endings = {U"st", U"nd", U"rd", U"th", U"er", U"ère", U"ème"};
  return std::ranges::find(endings, script) != endings.end() ||
         (script.size() > 2 && script.starts_with(U'[') && script.ends_with(U']'));
}

inline std::u32string spell(std::u32string_view script, const Alphabet& alphabet) {
  // A full stop that slipped into the script must still end its sentence.
  const std::size_t first = script.find_first_not_of(U" \t\n\u00a0");
  const std::size_t last = script.find_last_not_of(U" \t\n\u00a0.,;:");
  if (last == std::u32string_view::npos) return std::u32string(script);
  const std::u32string_view core = script.substr(first, last + 1 - first);
  if (alphabet.sign == above.sign && is_raised_for_looks(core)) return std::u32string(script);
  std::u32string spelled;
  for (const char32_t c : core) {
    if (const std::size_t place = alphabet.plain.find(c); place != std::u32string_view::npos) {
      spelled += alphabet.small[place];
    } else if (alphabet.kept.find(c) != std::u32string_view::npos ||
               alphabet.small.find(c) != std::u32string_view::npos) {
      spelled += c;
    } else {
      spelled = std::u32string{alphabet.sign, U'{'}.append(core) + U'}';
      break;
    }
  }
  return std::u32string(script.substr(0, first)).append(spelled).append(script.substr(last + 1));
}

}  // namespace scripts

// "-3" gives "⁻³", and "0.5", which Unicode cannot raise, "^{0.5}". Ordinals' endings, citations in square
// brackets and signs such as ® stay as they are, as do spaces at the ends and punctuation after the script.
inline std::u32string raised(std::u32string_view script) { return scripts::spell(script, scripts::above); }

// "50" gives "₅₀", and "eff" gives "_{eff}".
inline std::u32string lowered(std::u32string_view script) { return scripts::spell(script, scripts::below); }

}  // namespace argmine::formats
