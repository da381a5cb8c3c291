#include "reviews/outline/terms.h"

#include <cmath>

#include "support/random.h"

namespace argmine::reviews {

std::uint64_t stem_hash(const text::Word& word) { return stable_hash(text::stem(word.folded)); }

float dot(const Terms& a, const Terms& b) {
  float sum = 0;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const std::uint64_t left = a[i].first;
    const std::uint64_t right = b[j].first;
    if (left == right) sum += a[i].second * b[j].second;
    i += left <= right ? 1 : 0;
    j += right <= left ? 1 : 0;
  }
  return sum;
}

float cosine(const Terms& a, const Terms& b) { return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b) + 1e-6F); }

}  // namespace argmine::reviews
