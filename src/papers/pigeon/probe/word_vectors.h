#pragma once

#include <filesystem>
#include <string>
#include <unordered_map>

#include "encoder/vectors.h"
#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

// The cosine of two words' vectors. A word that the file lacks has 1 with itself and 0 with any other.
class WordVectors final : public WordMeasure {
 public:
  // GloVe's text format, Word2Vec's text format, or in a file named *.bin Word2Vec's binary one.
  // Words are compared in lower case, and the file's first spelling of each counts.
  explicit WordVectors(const std::filesystem::path& path);

  WordMatrix read(std::span<const ProbedSentence> sentences) const override;

 private:
  void read_text(const std::filesystem::path& path);
  void read_binary(const std::filesystem::path& path);
  void add(std::string word, encoder::Vector vector);

  std::unordered_map<std::string, encoder::Vector> vectors_;
};

}  // namespace argmine::reviews::pigeon
