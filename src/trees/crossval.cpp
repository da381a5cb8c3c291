#include "trees/crossval.h"

#include <map>

#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/evaluation.h"
#include "trees/folds.h"
#include "trees/job_data.h"

namespace argmine::trees {
namespace {

using ByLanguage = std::map<std::string, Json>;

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

}  // namespace

Json crossval(const learning::Job& job) {
  // The job's language is the one that is scored. The models learn from all that the recipe names.
  const Corpus corpus = read_corpus(job.data, recipe_choice(job));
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
  scores.update(summarise(by_language.at(language), folds));
  for (const auto& [code, fold_scores] : by_language) {
    if (code != language) scores["other_languages"][code] = summarise(fold_scores, folds);
  }
  return scores;
}

}  // namespace argmine::trees
