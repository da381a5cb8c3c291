// What reproduce.py needs besides `argmine train`. Each request prints one JSON object.
//   reproduce_pigeon score GOLD MODEL THREADS DEVICE    the scores, each document's counts, and the CPU time
//   reproduce_pigeon statistics GOLD                    Table 4's counts
//   reproduce_pigeon similarities GOLD RECIPE THREADS DEVICE [KEY=VALUE]...    Figure 5, on 100 documents
#include <ctime>
#include <iostream>

#include "encoder/vectors.h"
#include "formats/reviews/pair_collection.h"
#include "metrics/pairs.h"
#include "papers/pigeon/tagging/reader.h"
#include "reviews/training/jobs.h"
#include "support/errors.h"
#include "support/random.h"

namespace argmine::reviews {
namespace {

Json score(const Records& gold, const std::string& model, const Options& options) {
  const std::clock_t start = std::clock();
  const std::vector<ArgumentPairs> predictions = predict_cached(model, options, gold);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  metrics::PairScores all;
  Json documents = Json::array();
  for (std::size_t d = 0; d < gold.size(); ++d) {
    metrics::PairScores own;
    for (metrics::PairScores* scores : {&own, &all}) scores->add(gold[d].document, predictions[d]);
    documents.push_back({own.pairs().correct, own.pairs().predicted + own.pairs().gold});
  }
  return {{"scores", all.to_json()}, {"documents", documents}, {"seconds", seconds}};
}

Json statistics(const Records& records) {
  std::map<std::string, std::size_t> counts = {{"documents", records.size()}};
  for (const formats::PairRecord& record : records) {
    counts["pairs"] += record.document.pairs.size();
    for (const std::string side : {"review", "rebuttal"}) {
      const ArgumentPassage& passage = side == "review" ? record.document.review : record.document.rebuttal;
      counts["sentences"] += passage.sentences.size();
      counts[side + "_arguments"] += passage.arguments.size();
      for (const Argument& argument : passage.arguments)
        counts[side + "_argument_sentences"] += argument.last + 1 - argument.first;
    }
  }
  return counts;
}

// For each document, the mean count of similar words and the mean cosine, within its passages and between
// them.
Json similarities(Records records, const learning::Recipe& recipe, const Options& options) {
  Random({1}).shuffle(records);
  records.resize(std::min<std::size_t>(records.size(), 100));
  const pigeon::Reader reader(recipe, {recipe.text("encoder.name"), recipe.text("encoder.commit")}, options,
                              encoder::Cache::on);
  Json result;
  for (const formats::PairRecord& record : records) {
    const pigeon::Document document =
        reader.read(record.document.review, record.document.rebuttal, record.labelling);
    std::vector<encoder::Vector> units;
    units.reserve(document.vectors.rows);
    for (std::size_t i = 0; i < document.vectors.rows; ++i)
      units.push_back(encoder::unit(
          encoder::mean_of_rows(document.vectors.values, document.vectors.columns, {i, i + 1})));
    std::map<std::string, std::vector<double>> values;
    for (std::size_t j = 0; j < units.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) {
        const std::string kind = (i < document.sizes[0]) == (j < document.sizes[0]) ? "intra" : "inter";
        values[kind + "_words"].push_back(document.relation(i, j));
        values[kind + "_cosine"].push_back(encoder::dot(units[i], units[j]));
      }
    }
    for (const auto& [key, each] : values) result[key].push_back(metrics::rounded(metrics::mean(each)));
  }
  return result;
}

Json answer(const std::vector<std::string>& words) {
  if (words.size() == 2 && words[0] == "statistics")
    return statistics(formats::read_labelled_pairs(words[1]));
  if (words.size() < 5 || (words[0] != "score" && words[0] != "similarities"))
    throw bad_input("bench/reproduce_pigeon/main.cpp lists the requests");
  const Records gold = formats::read_labelled_pairs(words[1]);
  const Options options{.threads = std::stoi(words[3]), .device = words[4]};
  if (words[0] == "score") return score(gold, words[2], options);
  return similarities(gold, learning::Recipe::load(words[2], {words.begin() + 5, words.end()}), options);
}

}  // namespace
}  // namespace argmine::reviews

int main(int count, char** words) {
  try {
    std::cout << argmine::reviews::answer({words + 1, words + count}).dump() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
