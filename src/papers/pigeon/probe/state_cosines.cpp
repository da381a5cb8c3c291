#include "papers/pigeon/probe/state_cosines.h"

#include <algorithm>

#include "encoder/vectors.h"

namespace argmine::reviews::pigeon {

WordMatrix StateCosines::read(std::span<const ProbedSentence> sentences) const {
  const std::vector<encoder::Encoding> encodings = encoder_.read(texts_of(sentences));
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
  return [words = std::move(words)](std::size_t i, std::size_t j) {
    return Table::of(words[i].size(), words[j].size(), [&](std::size_t k, std::size_t t) {
      const Word &a = words[i][k], &b = words[j][t];
      // A sentence of which the tokenizer kept nothing has no states.
      const float cosine =
          a.state.size() == b.state.size() ? std::max(0.0F, encoder::dot(a.state, b.state)) : 0;
      // By least squares from MiniLM's cosines to BERT-base's distances.
      return 0.60F + 1.75F * cosine * cosine + (b.split ? 0.24F : 0);
    });
  };
}

}  // namespace argmine::reviews::pigeon
