#include "trees/crossval.h"

#include <algorithm>
#include <map>

#include "metrics/counts.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/evaluation.h"
#include "trees/training.h"

namespace argmine::trees {
namespace {

using Fold = std::set<std::string>;
using ByLanguage = std::map<std::string, Json>;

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

ByLanguage run_fold(const Fold& fold, const std::vector<Lesson>& lessons, const Reader& reader,
                    const learning::Recipe& recipe) {
  std::vector<const Lesson*> training;
  std::map<std::string, std::vector<const Lesson*>> tests;
  for (const Lesson& lesson : lessons) {
    if (!fold.contains(lesson.sample->tree.id)) {
      training.push_back(&lesson);
    } else if (!lesson.sample->paraphrase) {
      tests[lesson.sample->tree.language].push_back(&lesson);
    }
  }
  const Model model = fit_model(recipe, training);
  ByLanguage scores;
  for (const auto& [language, texts] : tests) scores[language] = score_model(model, reader, texts);
  return scores;
}

Json summarise(const std::vector<Json>& folds) {
  Json summary = {{"folds", folds.size()}};
  for (const auto& item : folds.front().items()) {
    std::vector<double> values;
    values.reserve(folds.size());
    for (const Json& fold : folds) values.push_back(fold.at(item.key()).get<double>());
    summary[item.key()] = metrics::rounded(metrics::mean(values));
    summary[item.key() + "_std"] = metrics::rounded(metrics::deviation(values));
  }
  return summary;
}

}  // namespace

Json crossval(const learning::Job& job) {
  const Corpus corpus = read_corpus(job.data, corpus_choice(job));
  const std::string language = test_language(corpus, job.language);
  const std::vector<Fold> folds = choose_folds(corpus, job.recipe);
  const Reader reader = reader_for(job);
  const std::vector<Lesson> lessons = prepare_lessons(corpus, reader, job.options);

  std::vector<ByLanguage> results(folds.size());
  ProgressBar bar("folds", folds.size());
  parallel_for(folds.size(), job.options.threads, [&](std::size_t i) {
    results[i] = run_fold(folds[i], lessons, reader, job.recipe);
    bar.advance();
  });
  std::map<std::string, std::vector<Json>> by_language;
  for (const ByLanguage& result : results) {
    for (const auto& [code, scores] : result) by_language[code].push_back(scores);
  }
  if (!by_language.contains(language))
    throw bad_input("the folds name none of the texts in the language '{}'", language);
  Json scores = {{"recipe", job.recipe.name()}, {"language", language}};
  scores.update(summarise(by_language.at(language)));
  for (const auto& [code, fold_scores] : by_language) {
    if (code != language) scores["other_languages"][code] = summarise(fold_scores);
  }
  return scores;
}

}  // namespace argmine::trees
