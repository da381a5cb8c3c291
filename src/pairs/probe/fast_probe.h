#pragma once

#include <array>

#include "encoder/checkpoint.h"
#include "encoder/hub/snapshot.h"
#include "encoder/tokenizers/tokenizer.h"
#include "pairs/probe/word_measure.h"

namespace argmine::pairs {

// A guess at the exact probe's distance from one plain pass over each sentence: a linear function of how
// alike two words are. It is not the probe; docs/probe.md says how far the two agree.
class FastProbe {
 public:
  // 1; the squared cosine of the words' embeddings, and of their states; whether the second is split.
  using Signals = std::array<float, 4>;
  // From bench/probe/fit.py: least squares from MiniLM's signals to BERT-base's exact distances.
  static constexpr Signals fitted_weights = {0.60F, -0.03F, 1.80F, 0.24F};

  explicit FastProbe(const encoder::Snapshot& snapshot);

  // The encodings are the sentences' own, from the snapshot's last layer.
  WordMatrix read(std::span<const ProbedSentence> sentences, std::span<const encoder::Encoding> encodings,
                  const Signals& weights = fitted_weights) const;

 private:
  encoder::Tokenizer tokenizer_;
  encoder::Checkpoint checkpoint_;
};

}  // namespace argmine::pairs
