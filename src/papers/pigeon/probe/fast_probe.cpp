#include "papers/pigeon/probe/fast_probe.h"

#include <algorithm>

#include "encoder/vectors.h"

namespace argmine::reviews::pigeon {

WordMatrix fast_probe(std::span<const ProbedSentence> sentences, std::span<const encoder::Encoding> encodings,
                      const ProbeSignals& weights) {
  struct Word {
    encoder::Vector state;  // the mean of its pieces' states, at length 1
    bool split = false;
  };
  std::vector<std::vector<Word>> words(sentences.size());
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    const std::vector<float>& states = encodings[i].states.front();
    const std::size_t width = states.size() / std::max<std::size_t>(1, encodings[i].tokens.size());
    for (const Span pieces : pieces_of(sentences[i], encodings[i].tokens))
      words[i].push_back({encoder::unit(encoder::mean_of_rows(states, width, pieces)), pieces.size() > 1});
  }
  return [words = std::move(words), weights](std::size_t i, std::size_t j) {
    return Table::of(words[i].size(), words[j].size(), [&](std::size_t k, std::size_t t) {
      const Word &a = words[i][k], &b = words[j][t];
      // A sentence of which the tokenizer kept nothing has no states.
      const float cosine =
          a.state.size() == b.state.size() ? std::max(0.0F, encoder::dot(a.state, b.state)) : 0;
      return weights[0] + weights[1] * cosine * cosine + (b.split ? weights[2] : 0);
    });
  };
}

}  // namespace argmine::reviews::pigeon
