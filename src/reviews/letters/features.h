#pragma once

#include <array>
#include <cstdint>

#include "reviews/letters/stretches.h"
#include "reviews/outline/table.h"

namespace argmine::letters {

// What the network reads of a letter.
struct Features {
  // Hashed, for each stretch: its wording, and the cues of its place and look.
  std::array<std::vector<std::vector<std::uint64_t>>, 2> bags;
  // Stretches x the letter's commonest signs: 1 where it has that one. No sign's name is in here, so the
  // network must work out from this letter what each means.
  reviews::Table signs;
  std::vector<std::int64_t> sections;
  std::vector<float> weights;  // how much each stretch's wording can say about its signs
};

Features features_of(const Letter& letter);

}  // namespace argmine::letters
