#pragma once

#include <span>
#include <vector>

#include "argmine/passage.h"
#include "encoder/architecture.h"

namespace argmine::encoder {

// What a transformer reads at once, special tokens included.
struct Sequence {
  std::vector<int> ids;
  std::vector<int> segments;  // one for each id; empty means all 0

  int size() const { return static_cast<int>(ids.size()); }
  int segment(int position) const { return segments.empty() ? 0 : segments[position]; }
};

// A sequence that is empty, too long or holds an id that the model lacks is bad input.
void check_sequence(const Sequence& sequence, const Architecture& architecture);
// There must be a stretch for each sequence, and within it.
void check_stretches(std::span<const Sequence> sequences, std::span<const Span> stretches);

}  // namespace argmine::encoder
