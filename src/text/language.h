#pragma once

#include <string_view>

namespace argmine::text {

enum class Language { english, russian, other };

// By script and by function words. Latin text too short to tell counts as English, Cyrillic as Russian.
Language detect_language(std::u32string_view text);

}  // namespace argmine::text
