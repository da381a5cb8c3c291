#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "learning/key_index.h"
#include "reviews/outline/outline.h"

namespace argmine::reviews {

// A sentence's two bags of features: all its words, and how it begins and ends.
constexpr std::size_t bag_count = 2;

// What a model knows about words. It holds only hashes, sorted, so a model folder leaks no training text.
struct Vocabulary {
  learning::KeyIndex features;  // those with an embedding
  learning::KeyIndex stems;
  std::vector<float> idfs;  // for each stem, and last for all others

  // Each document is its two sides. Only features of `fewest_documents` or more are kept: with the rest, the
  // network memorises its training set.
  static Vocabulary learn(std::span<const std::array<Outline, 2>> documents, int fewest_documents);

  // The embedding rows of a sentence's known features.
  std::array<std::vector<std::int64_t>, bag_count> bags(const Sentence& sentence) const;
  float idf(std::uint64_t stem) const;
};

}  // namespace argmine::reviews
