#pragma once

#include <string>
#include <vector>

#include "pairs/span_grid/reading.h"

namespace argmine::pairs {

// What each text is about: its stems, less the words that every review and reply use, each weighted by how
// few of the texts have it. Compare them with `cosine`.
std::vector<Terms> weigh_topics(const std::vector<std::string>& texts);

}  // namespace argmine::pairs
