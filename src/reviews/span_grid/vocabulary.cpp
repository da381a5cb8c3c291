#include "reviews/span_grid/vocabulary.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include "reviews/outline/terms.h"
#include "support/random.h"

namespace argmine::reviews {
namespace {

using Hashes = std::vector<std::int64_t>;

std::string_view feature_of(const text::Word& word) {
  return word.folded.empty() || (word.folded[0] >= '0' && word.folded[0] <= '9') ? std::string_view("0")
                                                                                 : word.folded;
}

std::array<Hashes, bag_count> hashed_bags(const Sentence& sentence) {
  std::array<Hashes, bag_count> bags;
  auto& [all, edges] = bags;
  std::uint64_t opening = stable_hash("^");
  for (const text::Word& word : sentence.words) {
    all.push_back(static_cast<std::int64_t>(stable_hash(feature_of(word))));
    if (edges.size() == 3) continue;
    opening = stable_hash(feature_of(word), stable_hash(" ", opening));
    edges.push_back(static_cast<std::int64_t>(opening));
  }
  if (!all.empty())
    edges.push_back(
        static_cast<std::int64_t>(stable_hash(feature_of(sentence.words.back()), stable_hash("$"))));
  return bags;
}

}  // namespace

Vocabulary Vocabulary::learn(std::span<const std::array<Outline, 2>> documents, int fewest_documents) {
  std::map<std::int64_t, int> feature_counts;
  std::map<std::int64_t, int> stem_counts;
  for (const auto& sides : documents) {
    std::unordered_set<std::int64_t> features, stems;
    for (const Outline& outline : sides) {
      for (const Sentence& sentence : outline) {
        for (const Hashes& bag : hashed_bags(sentence)) features.insert(bag.begin(), bag.end());
        for (const text::Word& word : sentence.words)
          stems.insert(static_cast<std::int64_t>(stem_hash(word)));
      }
    }
    for (const std::int64_t feature : features) ++feature_counts[feature];
    for (const std::int64_t stem : stems) ++stem_counts[stem];
  }

  std::vector<std::uint64_t> features, stems;
  std::vector<float> idfs;
  for (const auto& [feature, count] : feature_counts) {
    if (count >= fewest_documents) features.push_back(feature);
  }
  const auto idf_of = [&](int count) {
    return 0.1F + std::log(static_cast<float>(documents.size() + 1) / static_cast<float>(count + 1));
  };
  // The three or four reviews of one paper share its jargon, which on new papers will be unknown.
  constexpr int rare = 4;
  for (const auto& [stem, count] : stem_counts) {
    if (count <= rare) continue;
    stems.push_back(stem);
    idfs.push_back(idf_of(count));
  }
  idfs.push_back(idf_of(documents.size() > 2 * rare ? rare : 0));
  return {learning::KeyIndex(features), learning::KeyIndex(stems), idfs};
}

std::array<Hashes, bag_count> Vocabulary::bags(const Sentence& sentence) const {
  std::array<Hashes, bag_count> bags = hashed_bags(sentence);
  for (Hashes& bag : bags) {
    for (std::int64_t& hash : bag)
      hash = static_cast<std::int64_t>(features.find(hash).value_or(features.size()));
    std::erase(bag, static_cast<std::int64_t>(features.size()));
  }
  return bags;
}

float Vocabulary::idf(std::uint64_t stem) const { return idfs[stems.find(stem).value_or(stems.size())]; }

}  // namespace argmine::reviews
