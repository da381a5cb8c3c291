#pragma once

#include <array>
#include <string>
#include <vector>

#include "reviews/outline/outline.h"
#include "reviews/outline/terms.h"

namespace argmine::reviews {

// What each text is about: its stems, less the words that every review and reply use, each weighted by how
// few of the texts have it. Compare them with `cosine`.
std::vector<Terms> weigh_topics(const std::vector<std::string>& texts);
// Of each sentence of a review, and then of its rebuttal.
std::vector<Terms> weigh_topics(const std::array<Outline, 2>& outlines);

}  // namespace argmine::reviews
