#include "trees/training/crossval.h"

#include <algorithm>
#include <map>

#include "metrics/counts.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "support/random.h"

namespace argmine::trees {
namespace {

// The published folds, or else a seeded partition. For tuning, the partition is of the texts that no
// published fold tests, so that choosing settings by it never looks at a test text's score.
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

// The one asked for, or else the commonest, and English on a tie.
std::string test_language(const Corpus& corpus, const std::string& asked) {
  std::map<std::string, std::size_t> counts;
  for (const Sample& sample : corpus.samples) ++counts[sample.tree.language];
  if (asked.empty())
    return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
  if (!counts.contains(asked)) throw bad_input("the data has no text in the language '{}'", asked);
  return asked;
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

}  // namespace

CrossValidation::CrossValidation(const learning::Job& job, const Corpus& corpus)
    : recipe_(job.recipe.name()),
      corpus_(corpus),
      language_(test_language(corpus, job.language)),
      folds_(choose_folds(corpus, job.recipe)) {}

Json CrossValidation::run(const Train& train, int threads) const {
  std::vector<std::map<std::string, Json>> results(folds_.size());
  ProgressBar bar("folds", folds_.size());
  const auto run_fold = [&](std::size_t fold) {
    std::map<std::string, std::vector<std::size_t>> tested;
    for (std::size_t i = 0; i < corpus_.samples.size(); ++i) {
      const auto& [tree, paraphrase] = corpus_.samples[i];
      if (!paraphrase && folds_[fold].contains(tree.id)) tested[tree.language].push_back(i);
    }
    const Score score = train(fold, folds_[fold]);
    for (const auto& [language, samples] : tested) results[fold][language] = score(samples);
    bar.advance();
  };
  parallel_for(folds_.size(), threads, run_fold);

  std::map<std::string, std::vector<Json>> by_language;
  for (const auto& result : results) {
    for (const auto& [language, scores] : result) by_language[language].push_back(scores);
  }
  if (!by_language.contains(language_))
    throw bad_input("the folds name none of the texts in the language '{}'", language_);
  Json scores = {{"recipe", recipe_}, {"language", language_}};
  scores.update(summarise(by_language.at(language_), folds_));
  for (const auto& [language, fold_scores] : by_language) {
    if (language != language_) scores["other_languages"][language] = summarise(fold_scores, folds_);
  }
  return scores;
}

}  // namespace argmine::trees
