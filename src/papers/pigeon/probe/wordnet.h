#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

// Path similarity: 1 / (1 + the fewest hypernym links that join a sense of one word to a sense of the
// other), and 0 where none do. Any word has 1 with itself.
class WordNet final : public WordMeasure {
 public:
  // The folder with WordNet's own index.*, data.* and *.exc files.
  explicit WordNet(const std::filesystem::path& folder);

  WordMatrix read(std::span<const ProbedSentence> sentences) const override;

 private:
  using Synset = std::uint64_t;  // its part of speech and its offset
  // Each sense of a word and all that lies above it, in order, with the links that lead there.
  using Ancestors = std::vector<std::pair<Synset, int>>;

  struct Part {
    std::unordered_map<std::string, std::vector<Synset>> senses;
    std::unordered_multimap<std::string, std::string> irregular;  // from a form to its base
  };

  void read_part(const std::filesystem::path& folder, std::size_t part);
  std::vector<Synset> senses_of(const std::string& word) const;
  const Ancestors& ancestors_of(const std::string& word) const;

  std::vector<Part> parts_;
  std::unordered_multimap<Synset, Synset> hypernyms_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Ancestors> known_;
};

}  // namespace argmine::reviews::pigeon
