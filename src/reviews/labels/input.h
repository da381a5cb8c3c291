#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "reviews/labels/scheme.h"

namespace argmine::labels {

// What a label model reads of a review or a rebuttal.
struct SideInput {
  // Hashed features with their values, and where each sentence's start.
  std::vector<std::uint64_t> keys;
  std::vector<float> values;
  std::vector<std::int64_t> starts;
  // With an encoder: the states of a middle layer (tokens x width), each token's sentence, and the sentences'
  // unit vectors (sentences x width).
  std::vector<float> states;
  std::vector<std::int64_t> sentence_of;
  std::vector<float> vectors;
};

struct Input {
  std::array<SideInput, 2> sides;
  std::vector<float> likeness;  // rebuttal sentences x review sentences: cosines
};

}  // namespace argmine::labels
