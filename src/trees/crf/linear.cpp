#include "trees/crf/linear.h"

#include <cmath>

namespace argmine::trees {

Row FeatureSpace::row_of(const Features& features) const {
  Row row;
  for (std::size_t i = 0; i < features.dense.size(); ++i) row.entries.emplace_back(i, features.dense[i]);
  const auto add = [&](const std::vector<Key>& list, float value) {
    for (const Key key : list) {
      if (const auto place = keys.find(key)) row.entries.emplace_back(dense + *place, value);
    }
  };
  add(features.cues, 1);
  add(features.words, word_value);
  return row;
}

void FeatureCounter::add(const Features& features, std::size_t text) {
  for (const Key key : features.cues) cues_.add(key, text);
  for (const Key key : features.words) words_.add(key, text);
}

FeatureSpace FeatureCounter::space(const learning::Recipe& recipe, std::size_t dense) const {
  std::vector<Key> keys = cues_.frequent(recipe.integer("features.cue_texts", 1)).keys();
  const learning::KeyIndex words = words_.frequent(recipe.integer("features.word_texts", 1));
  keys.insert(keys.end(), words.keys().begin(), words.keys().end());
  return {learning::KeyIndex(std::move(keys)), dense,
          static_cast<float>(recipe.number("features.word_scale"))};
}

double logistic_loss(const std::vector<Classifier::Case>& cases, std::array<double, 2> shares,
                     std::span<const float> at, std::span<float> gradient) {
  double loss = 0;
  for (const Classifier::Case& item : cases) {
    const double sign = item.yes ? 1 : -1;
    const double share = shares[item.yes ? 1 : 0];
    const double margin = sign * scores_of<1>(item.row, at)[0];
    loss += share * (std::max(-margin, 0.0) + std::log1p(std::exp(-std::abs(margin))));
    add_gradient<1>(item.row, {static_cast<float>(-share * sign / (1 + std::exp(margin)))}, gradient);
  }
  return loss;
}

}  // namespace argmine::trees
