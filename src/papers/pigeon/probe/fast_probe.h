#pragma once

#include <array>

#include "encoder/encoder.h"
#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

// 1; the squared cosine of two words' states; whether the second word has several pieces.
using ProbeSignals = std::array<float, 3>;
// By least squares from MiniLM's signals to BERT-base's exact distances (bench/probe/fit.py). The cosine of
// the words' input embeddings got no weight beside these.
constexpr ProbeSignals fitted_weights = {0.60F, 1.75F, 0.24F};

// A guess at the exact probe's distance from one plain pass over each sentence: a linear function of how
// alike two words are. It is not the probe; docs/results.md says how far the two agree.
// The encodings are the sentences' own, from one layer.
WordMatrix fast_probe(std::span<const ProbedSentence> sentences, std::span<const encoder::Encoding> encodings,
                      const ProbeSignals& weights = fitted_weights);

}  // namespace argmine::reviews::pigeon
