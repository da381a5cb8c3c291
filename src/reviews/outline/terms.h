#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "text/words.h"

namespace argmine::reviews {

// A weighted bag of hashed terms, sorted by term.
using Terms = std::vector<std::pair<std::uint64_t, float>>;

std::uint64_t stem_hash(const text::Word& word);

float dot(const Terms& a, const Terms& b);
float cosine(const Terms& a, const Terms& b);

}  // namespace argmine::reviews
