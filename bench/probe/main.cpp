// Our side of the probe's comparisons, on one thread and with no cache. Standard input is one JSON object:
//   {"method", "encoder", "precision", "documents": [[[A's sentences], [B's]], ...]}
// The answer has the CPU time. For the methods "exact" and "fast" it also has, for each sentence of A and
// each of B, the words' offsets and their matrix; for "signals", a matrix for each of the fast probe's
// signals. "plain" only encodes the sentences, and "graph" takes the fast probe as far as the relation
// matrix.
#include <ctime>
#include <iostream>
#include <iterator>

#include "papers/pigeon/probe/exact_probe.h"
#include "papers/pigeon/probe/fast_probe.h"
#include "papers/pigeon/probe/relation.h"
#include "support/json.h"

namespace argmine::reviews::pigeon {
namespace {

Json offsets(const ProbedSentence& sentence) {
  Json spans = Json::array();
  for (const text::Word& word : sentence.words) spans.push_back({word.span.start, word.span.end});
  return spans;
}

Json answer(const Json& request) {
  const std::string method = request.at("method");
  const Options options{
      .threads = 1, .precision = request.at("precision") == "int8" ? Precision::int8 : Precision::float32};
  const encoder::Snapshot snapshot = encoder::fetch_encoder({request.at("encoder")}, options);
  const auto plain = encoder::open_encoder(snapshot.name, options, {-1});
  const ExactProbe exact(snapshot, options, encoder::Cache::off);

  Json pairs = Json::array();
  std::clock_t clocks = 0;
  for (const Json& document : request.at("documents")) {
    std::vector<std::string> texts = document.at(0);
    const std::size_t first = texts.size();
    texts.insert(texts.end(), document.at(1).begin(), document.at(1).end());
    const std::clock_t start = std::clock();
    const std::vector<ProbedSentence> sentences(texts.begin(), texts.end());
    std::vector<WordMatrix> measures;
    const auto encodings = method == "exact" ? std::vector<encoder::Encoding>() : plain->encode(texts);
    if (method == "exact") measures.push_back(exact.read(sentences));
    if (method == "fast") measures.push_back(fast_probe(sentences, encodings));
    for (std::size_t k = 0; method == "signals" && k < fitted_weights.size(); ++k) {
      ProbeSignals weights{};
      weights.at(k) = 1;
      measures.push_back(fast_probe(sentences, encodings, weights));
    }
    if (method == "graph") relation_matrix(fast_probe(sentences, encodings), first, texts.size() - first, {});
    for (std::size_t i = 0; i < first && !measures.empty(); ++i) {
      for (std::size_t j = first; j < texts.size(); ++j) {
        Json matrices = Json::array();
        for (const WordMatrix& measure : measures) matrices.push_back(measure(i, j).values);
        pairs.push_back(
            {{"words", Json::array({offsets(sentences[i]), offsets(sentences[j])})}, {"matrices", matrices}});
      }
    }
    clocks += std::clock() - start;
  }
  return {{"seconds", static_cast<double>(clocks) / CLOCKS_PER_SEC},
          {"folder", snapshot.folder.string()},
          {"pairs", pairs}};
}

}  // namespace
}  // namespace argmine::reviews::pigeon

int main() {
  const std::string request(std::istreambuf_iterator<char>(std::cin), {});
  std::cout << argmine::reviews::pigeon::answer(argmine::parse_json(request)).dump() << '\n';
}
