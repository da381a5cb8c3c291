#pragma once

#include <string_view>
#include <vector>

#include "argmine/passage.h"

namespace argmine::text {

// The sentences of a review or a rebuttal. Headings and list items often have no full stop, so once a text
// has lost all its line breaks they run into what follows. There, sentences are also cut where a line seems
// to have started: at a list mark, a label such as "Answer:", or a capitalised word that usually opens a
// sentence.
std::vector<Span> split_passage(std::u32string_view text);

}  // namespace argmine::text
