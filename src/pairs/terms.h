#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace argmine::pairs {

// A weighted bag of hashed terms, sorted by term.
using Terms = std::vector<std::pair<std::uint64_t, float>>;

float dot(const Terms& a, const Terms& b);
float cosine(const Terms& a, const Terms& b);

}  // namespace argmine::pairs
