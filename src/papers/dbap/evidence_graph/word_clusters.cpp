#include "papers/dbap/evidence_graph/word_clusters.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "encoder/vectors.h"

namespace argmine::trees::evidence_graph {
namespace {

struct Word {
  std::string form;
  std::vector<float> vector;  // of length 1
  std::string path;
};

std::vector<float> mean_of(std::span<const Word> words) {
  std::vector<float> mean(words.front().vector.size());
  for (const Word& word : words) std::ranges::transform(mean, word.vector, mean.begin(), std::plus());
  for (float& value : mean) value /= static_cast<float>(words.size());
  return mean;
}

// The halves are kept equal, or single outliers would use up the depth.
void halve(std::span<Word> words, int depth) {
  if (depth == 0 || words.size() < 2) return;
  const std::size_t half = words.size() / 2;
  for (int pass = 0; pass < 8; ++pass) {
    std::vector<float> axis = mean_of(words.first(half));
    std::ranges::transform(axis, mean_of(words.subspan(half)), axis.begin(), std::minus());
    std::vector<std::pair<float, Word>> ranked;
    for (Word& word : words) {
      const float place = encoder::dot(axis, word.vector);
      ranked.emplace_back(place, std::move(word));
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& item) { return item.first; });
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = std::move(ranked[i].second);
  }
  for (std::size_t i = 0; i < words.size(); ++i) words[i].path += i < half ? '0' : '1';
  halve(words.first(half), depth - 1);
  halve(words.subspan(half), depth - 1);
}

}  // namespace

WordClusters::WordClusters(const std::vector<std::string>& words, const encoder::SpanEncoder& encoder,
                           int depth) {
  std::vector<Word> all;
  const std::vector<std::vector<Span>> whole(words.size(), {{0, SIZE_MAX}});
  encoder.pool(words, whole, [&](std::size_t i, const std::vector<float>& mean) {
    all.push_back({words[i], encoder::unit(mean)});
  });
  halve(all, depth);
  for (Word& word : all) paths_[word.form] = std::move(word.path);
}

std::string_view WordClusters::path_of(const std::string& word) const {
  const auto found = paths_.find(word);
  return found == paths_.end() ? std::string_view() : found->second;
}

}  // namespace argmine::trees::evidence_graph
