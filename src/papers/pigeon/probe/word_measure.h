#pragma once

#include <functional>
#include <span>

#include "papers/pigeon/probe/content_words.h"
#include "reviews/outline/table.h"

namespace argmine::reviews::pigeon {

// The paper's word-level similarity matrix M for two sentences of a document, by their indexes: a row for
// each content word of the first. A larger value means more related.
using WordMatrix = std::function<Table(std::size_t first, std::size_t second)>;

// A way to tell how related two words are: a probe, or one of the measures that Table 3 sets against it.
class WordMeasure {
 public:
  virtual ~WordMeasure() = default;

  // The sentences must outlast the result. Several threads may call this at once.
  virtual WordMatrix read(std::span<const ProbedSentence> sentences) const = 0;
};

// 1 for the same word, and 0 for any other.
class CoOccurrence final : public WordMeasure {
 public:
  WordMatrix read(std::span<const ProbedSentence> sentences) const override {
    return [sentences](std::size_t first, std::size_t second) {
      const auto &a = sentences[first].words, &b = sentences[second].words;
      return Table::of(a.size(), b.size(),
                       [&](std::size_t k, std::size_t t) { return a[k].folded == b[t].folded; });
    };
  }
};

}  // namespace argmine::reviews::pigeon
