#pragma once

#include <set>
#include <span>

#include "reviews/outline/outline.h"
#include "reviews/threads/sections.h"

namespace argmine::letters {

// A sentence, or the part of one from where a label or another style begins. It has one role.
struct Stretch {
  Span span;
  std::size_t section = 0;
  bool heads = false;                // it lies in its section's heading
  std::vector<std::string> opening;  // its first words and signs as typed, folded, with "0" for any number
  std::vector<int> numbers;          // those of its label or list mark
  std::string label;                 // the shape of that label, such as "comment 0 :"; empty for none
  // How it is set: its styles, and the label that it stands under.
  std::set<std::string> signs;
};

// The start of the sign for a label, and the sign for what the original reviews have too.
inline const std::string label_sign = "label ";
inline const std::string reviews_sign = "the review's own words";

// A letter, cut so that every character but spaces lies in exactly one stretch.
struct Letter {
  // `originals` is the text of the reviews, or empty.
  Letter(const Document& document, std::span<const threads::AddressedSection> sections,
         const std::string& originals);

  std::u32string text;
  std::vector<Stretch> stretches;
  reviews::Outline outline;   // the same stretches
  std::vector<float> quoted;  // the share of each one's words that the reviews have; empty without them
};

}  // namespace argmine::letters
