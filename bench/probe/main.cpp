// Our side of the probe's comparisons, on one thread. Standard input is one JSON object:
//   {"method", "encoder", "precision", "cached", "documents": [[[A's sentences], [B's]], ...]}
// The answer has the CPU time. For the methods "exact", "fast" and "cosines" it also has, for each sentence
// of A and each of B, the words' offsets and their matrix. "plain" only encodes the sentences, and "graph"
// takes the fast probe as far as the relation matrix.
#include <ctime>
#include <iostream>
#include <iterator>

#include "papers/pigeon/probe/exact_probe.h"
#include "papers/pigeon/probe/fast_probe.h"
#include "papers/pigeon/probe/relation.h"
#include "papers/pigeon/probe/state_cosines.h"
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
  const encoder::SpanEncoder plain(snapshot.name, options, {-1}, encoder::Cache::off);
  std::unique_ptr<WordMeasure> measure = std::make_unique<StateCosines>(plain);
  if (method == "exact")
    measure = std::make_unique<ExactProbe>(snapshot, options,
                                           request.at("cached") ? encoder::Cache::on : encoder::Cache::off);
  if (method == "fast" || method == "graph")
    measure = std::make_unique<FastProbe>(learning::load_model("probe", "base"), options);

  Json pairs = Json::array();
  std::clock_t clocks = 0;
  for (const Json& document : request.at("documents")) {
    std::vector<std::string> texts = document.at(0);
    const std::size_t first = texts.size();
    texts.insert(texts.end(), document.at(1).begin(), document.at(1).end());
    const std::clock_t start = std::clock();
    const std::vector<ProbedSentence> sentences(texts.begin(), texts.end());
    if (method == "plain") {
      plain.read(texts);
    } else if (const WordMatrix matrix = measure->read(sentences); method == "graph") {
      relation_matrix(matrix, first, texts.size() - first, {});
    } else {
      for (std::size_t i = 0; i < first; ++i) {
        for (std::size_t j = first; j < texts.size(); ++j)
          pairs.push_back({{"words", Json::array({offsets(sentences[i]), offsets(sentences[j])})},
                           {"matrix", matrix(i, j).values}});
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
