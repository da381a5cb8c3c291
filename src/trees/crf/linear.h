#pragma once

#include <array>
#include <span>
#include <vector>

#include "learning/key_index.h"
#include "trees/crf/evidence.h"

namespace argmine::trees {

// What a linear model sees of a unit or of a pair of units.
struct Features {
  std::vector<Key> cues;
  std::vector<Key> words;  // these need more training texts to be kept, and count for less
  std::vector<float> dense;
};

// The same with the keys looked up, and the unknown ones left out.
struct Row {
  std::vector<std::pair<std::uint32_t, float>> entries;  // a weight's number and its feature's value
};

// Numbers a linear model's features: the dense ones, then the keys.
struct FeatureSpace {
  learning::KeyIndex keys;
  std::size_t dense = 0;
  float word_value = 1;

  std::size_t size() const { return dense + keys.size(); }
  Row row_of(const Features& features) const;
};

// Chooses the keys that enough training texts have.
class FeatureCounter {
 public:
  // The versions of one text come one after the other, under one number.
  void add(const Features& features, std::size_t text);
  FeatureSpace space(const learning::Recipe& recipe, std::size_t dense) const;

 private:
  learning::KeyCounter cues_;
  learning::KeyCounter words_;
};

// A model has `Channels` weights for each feature, side by side, and so gives a row that many scores.
template <std::size_t Channels>
std::array<float, Channels> scores_of(const Row& row, std::span<const float> weights) {
  std::array<float, Channels> scores{};
  for (const auto [feature, value] : row.entries) {
    for (std::size_t c = 0; c < Channels; ++c) scores[c] += value * weights[feature * Channels + c];
  }
  return scores;
}

// `slopes` is a copy so that the compiler knows it apart from `gradient`, and can vectorise the loop.
template <std::size_t Channels>
void add_gradient(const Row& row, const std::array<float, Channels> slopes, std::span<float> gradient) {
  for (const auto [feature, value] : row.entries) {
    for (std::size_t c = 0; c < Channels; ++c) gradient[feature * Channels + c] += value * slopes[c];
  }
}

// Logistic regression on units.
struct Classifier {
  struct Case {
    Row row;
    bool yes = false;
  };

  double log_odds(const Row& row) const { return scores_of<1>(row, weights)[0]; }

  std::vector<float> weights;
};

// The cases' summed loss at some weights, each times its class's share (no, yes). It adds to `gradient`.
double logistic_loss(const std::vector<Classifier::Case>& cases, std::array<double, 2> shares,
                     std::span<const float> at, std::span<float> gradient);

}  // namespace argmine::trees
