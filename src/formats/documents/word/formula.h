#pragma once

#include <functional>
#include <string>

#include "formats/documents/word/nodes.h"

namespace argmine::formats::word {

// An m:oMath on one line, with the brackets that keep its value: "(a+b)/2", "x²", "√(n)", "∑ᵢ xᵢ".
// `words_of` gives what a run shows.
std::u32string spell_formula(Node formula, const std::function<std::u32string(Node)>& words_of);

}  // namespace argmine::formats::word
