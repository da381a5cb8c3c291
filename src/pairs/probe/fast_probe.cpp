#include "pairs/probe/fast_probe.h"

#include <algorithm>
#include <numeric>

#include "pairs/probe/vectors.h"

namespace argmine::pairs {
namespace {

struct WordFacts {
  Vector embedding;  // the mean of its pieces' rows in the embedding table, at length 1
  Vector state;      // the same of their last states
  bool split = false;
};

FastProbe::Signals signals_of(const WordFacts& a, const WordFacts& b) {
  const float lexical = std::max(0.0F, dot(a.embedding, b.embedding));
  const float contextual = std::max(0.0F, dot(a.state, b.state));
  return {1, lexical * lexical, contextual * contextual, b.split ? 1.0F : 0.0F};
}

}  // namespace

FastProbe::FastProbe(const encoder::Snapshot& snapshot)
    : tokenizer_(snapshot.folder), checkpoint_(snapshot.folder) {}

WordMatrix FastProbe::read(std::span<const ProbedSentence> sentences,
                           std::span<const encoder::Encoding> encodings, const Signals& weights) const {
  const encoder::StoredMatrix table = checkpoint_.embeddings().words;
  const std::size_t width = table.columns();
  std::vector<std::vector<WordFacts>> facts(sentences.size());
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    const std::vector<int> ids = tokenizer_.tokenize(sentences[i].text).ids;
    std::vector<float> embeddings(ids.size() * width);
    for (std::size_t k = 0; k < ids.size(); ++k) table.read_row(ids[k], &embeddings[k * width]);
    for (const Span pieces : pieces_of(sentences[i], encodings[i].tokens)) {
      facts[i].push_back({unit(mean_of_rows(embeddings, width, pieces)),
                          unit(mean_of_rows(encodings[i].states.front(), width, pieces)), pieces.size() > 1});
    }
  }
  return [facts = std::move(facts), weights](std::size_t i, std::size_t j) {
    return Table::of(facts[i].size(), facts[j].size(), [&](std::size_t k, std::size_t t) {
      const Signals signals = signals_of(facts[i][k], facts[j][t]);
      return std::inner_product(signals.begin(), signals.end(), weights.begin(), 0.0F);
    });
  };
}

}  // namespace argmine::pairs
