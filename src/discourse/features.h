#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "discourse/reading.h"

// What the network sees of a text, apart from an encoder's states.
namespace argmine::discourse {

// A word's hashed features. The first two tell which word it is: its form and its stem. The others are its
// last three and two letters, which carry most of the grammar of a rare word, and its shape and spacing.
using WordKeys = std::array<std::uint64_t, 5>;
constexpr std::size_t identity_keys = 2;

std::vector<WordKeys> word_keys(const Reading& reading);

// A text's units, and the fences before, between and after them.
struct UnitLayout {
  static constexpr std::int64_t unit_cue_count = 6;
  static constexpr std::int64_t fence_cue_count = 9;
  // Fences compare the words of this many units on each side.
  static constexpr std::array<std::size_t, 3> cohesion_widths = {1, 3, 8};

  std::vector<WordRange> units;
  std::vector<float> unit_cues;

  std::vector<Break> breaks;
  std::vector<float> fence_cues;
  // Whether a long span may start or end here: a break, or what may be one that the splitter could not see,
  // such as the end of a heading that runs into its section.
  std::vector<bool> major;
  // How many sentences and paragraphs have started at the fences up to this one.
  std::vector<std::size_t> sentences;
  std::vector<std::size_t> paragraphs;
};

UnitLayout lay_out(const Reading& reading, const std::vector<Span>& units);

// Categories of the span between two fences, each of which the network learns a vector for.
constexpr std::int64_t span_category_count = 48 + 2 * 12;
std::array<std::int64_t, 3> span_categories(const UnitLayout& layout, std::size_t start, std::size_t end);

}  // namespace argmine::discourse
