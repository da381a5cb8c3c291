#pragma once

#include "encoder/encoder.h"
#include "encoder/hub/snapshot.h"
#include "encoder/network.h"
#include "encoder/tokenizers/tokenizer.h"
#include "papers/pigeon/probe/table_cache.h"
#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

// PIGEON's two-stage probe (Eq. 1). The encoder reads two sentences as a pair, with a word of the first
// masked; then again with a word of the second masked too. The Euclidean distance between the first word's
// two states is how much the encoder leant on the second word to guess it.
class ExactProbe final : public WordMeasure {
 public:
  // It measures small differences, so an automatic precision means float32 here.
  ExactProbe(const encoder::Snapshot& snapshot, Options options, encoder::Cache cache);

  WordMatrix read(std::span<const ProbedSentence> sentences) const override;

  // The tokens that the encoder reads for a pair: a (1 + b) passes, with a and b content words.
  // A pair that the encoder cannot read at once is bad input.
  std::size_t cost(const ProbedSentence& first, const ProbedSentence& second) const;
  // Hears of the tokens that are done, from the cache or not. May be unset.
  std::function<void(std::size_t)> on_progress;

 private:
  struct Pair;

  Pair frame(const ProbedSentence& first, const ProbedSentence& second) const;
  Table distances(const Pair& pair) const;

  encoder::Tokenizer tokenizer_;
  int mask_id_;
  std::unique_ptr<encoder::Network> network_;
  TableCache cache_;
};

}  // namespace argmine::reviews::pigeon
