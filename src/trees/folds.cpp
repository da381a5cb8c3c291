#include "trees/folds.h"

#include <algorithm>
#include <map>

#include "metrics/counts.h"
#include "support/errors.h"
#include "support/random.h"

namespace argmine::trees {

std::vector<Fold> choose_folds(const Corpus& corpus, const learning::Recipe& recipe) {
  const bool tuning = recipe.flag("crossval.tuning");
  if (!corpus.folds.empty() && !tuning) {
    const std::size_t count =
        std::min<std::size_t>(recipe.integer("crossval.published_folds", 1), corpus.folds.size());
    return {corpus.folds.data(), corpus.folds.data() + count};
  }
  Fold untested;
  for (const Sample& sample : corpus.samples) untested.insert(sample.tree.id);
  for (const Fold& fold : corpus.folds) {
    for (const std::string& id : fold) untested.erase(id);
  }
  std::vector<std::string> ids(untested.begin(), untested.end());
  if (ids.size() < 2) throw bad_input("cross-validation needs two texts with different ids or more");
  Random({static_cast<std::uint64_t>(recipe.integer("seed"))}).shuffle(ids);
  std::vector<Fold> folds(std::min<std::size_t>(recipe.integer("crossval.folds", 2), ids.size()));
  for (std::size_t i = 0; i < ids.size(); ++i) folds[i % folds.size()].insert(ids[i]);
  return folds;
}

std::string test_language(const Corpus& corpus, const std::string& asked) {
  std::map<std::string, std::size_t> counts;
  for (const Sample& sample : corpus.samples) ++counts[sample.tree.language];
  if (asked.empty())
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  if (!counts.contains(asked)) throw bad_input("the data has no text in the language '{}'", asked);
  return asked;
}

std::vector<std::size_t> tested_samples(const Corpus& corpus, const Fold& fold, const std::string& language) {
  std::vector<std::size_t> tested;
  for (std::size_t i = 0; i < corpus.samples.size(); ++i) {
    const auto& [tree, paraphrase] = corpus.samples[i];
    if (!paraphrase && tree.language == language && fold.contains(tree.id)) tested.push_back(i);
  }
  if (tested.empty()) throw bad_input("a fold has no text in the language '{}' to score", language);
  return tested;
}

Json summarise(const std::vector<Json>& scores, const std::vector<Fold>& folds) {
  Json summary = {{"folds", scores.size()}};
  Json per_fold = {{"checksum", fmt::format("{:016x}", stable_hash(Json(folds).dump()))}};
  for (const auto& item : scores.front().items()) {
    std::vector<double> values;
    values.reserve(scores.size());
    for (const Json& fold : scores) values.push_back(fold.at(item.key()).get<double>());
    summary[item.key()] = metrics::rounded(metrics::mean(values));
    summary[item.key() + "_std"] = metrics::rounded(metrics::deviation(values));
    per_fold[item.key()] = values;
  }
  summary["per_fold"] = std::move(per_fold);
  return summary;
}

}  // namespace argmine::trees
