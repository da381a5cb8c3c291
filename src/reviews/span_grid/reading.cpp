#include "reviews/span_grid/reading.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

namespace argmine::reviews {
namespace {

// A stem that is all over this document, such as the method's name, says little about which point is meant.
std::unordered_map<std::uint64_t, float> weigh_stems(const Reading& reading, const Vocabulary& vocabulary) {
  std::unordered_map<std::uint64_t, float> weights;
  std::vector<std::uint64_t> stems;
  for (const ReadSide& side : reading) {
    for (const Sentence& sentence : side.outline) {
      stems.clear();
      for (const text::Word& word : sentence.words) stems.push_back(stem_hash(word));
      std::ranges::sort(stems);
      stems.erase(std::ranges::unique(stems).begin(), stems.end());
      for (const std::uint64_t stem : stems) ++weights[stem];
    }
  }
  const auto sentences = static_cast<float>(reading[review_side].size() + reading[rebuttal_side].size());
  for (auto& [stem, weight] : weights)
    weight = std::sqrt(vocabulary.idf(stem) * std::log(1 + sentences / weight) / 10);
  return weights;
}

void weigh_words(ReadSide& side, const std::unordered_map<std::uint64_t, float>& weights) {
  std::map<std::uint64_t, float> paragraph;
  for (std::size_t i = 0; i < side.size(); ++i) {
    std::map<std::uint64_t, float> terms;
    side.weights.emplace_back().reserve(side.outline[i].words.size());
    for (const text::Word& word : side.outline[i].words) {
      const float weight = word.punctuation ? 0 : weights.at(stem_hash(word));
      side.weights.back().push_back(weight);
      if (!word.punctuation) paragraph[stem_hash(word)] = terms[stem_hash(word)] = weight;
    }
    side.sentences.emplace_back(terms.begin(), terms.end());
    if (i + 1 == side.size() || side.starts_paragraph(i + 1)) {
      side.paragraphs.emplace_back(paragraph.begin(), paragraph.end());
      paragraph.clear();
    }
  }
}

}  // namespace

Reading read_document(std::array<Outline, 2> outlines, std::vector<Role> roles,
                      const Vocabulary& vocabulary) {
  Reading reading = {ReadSide{std::move(outlines[review_side])},
                     ReadSide{std::move(outlines[rebuttal_side])}};
  auto& [points, replies] = reading;
  const auto weights = weigh_stems(reading, vocabulary);
  for (ReadSide& side : reading) weigh_words(side, weights);
  points.quoted = quoted_shares(points.outline, replies.outline);
  replies.quoted = quoted_shares(replies.outline, points.outline);
  points.roles.assign(points.size(), Role::content);
  replies.roles = std::move(roles);
  return reading;
}

Reading read_document(const Passage& review, const Passage& rebuttal, const Vocabulary& vocabulary) {
  std::array outlines = {read_outline(review), read_outline(rebuttal)};
  std::vector<Role> roles = find_roles(outlines[review_side], outlines[rebuttal_side]);
  return read_document(std::move(outlines), std::move(roles), vocabulary);
}

}  // namespace argmine::reviews
