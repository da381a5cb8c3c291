#include "trees/training/training.h"

#include "learning/model_card.h"
#include "support/errors.h"
#include "support/files.h"
#include "trees/essay/parsing.h"
#include "trees/pipeline.h"
#include "trees/training/crossval.h"
#include "trees/training/evaluation.h"
#include "trees/training/job_data.h"

namespace argmine::trees {
namespace {

// A model that is started from keeps its features, and takes the job's training settings.
Pipeline starting_point(const learning::Job& job) {
  if (job.start_from.empty()) return {job.recipe.name(), Model{job.recipe}, reader_for(job), job.options};
  const std::unique_ptr<Parser> opened = open_parser(job.start_from, job.options, encoder::Cache::on);
  const auto* crf = dynamic_cast<const Pipeline*>(opened.get());
  if (crf == nullptr)
    throw bad_input("{}: a tree CRF cannot start from a model of another kind", job.start_from);
  Pipeline pipeline = *crf;
  for (const char* key : {"name", "data", "training", "parsing", "card"})
    pipeline.model.recipe.set(key, job.recipe.settings().at(key));
  pipeline.name = job.recipe.name();
  return pipeline;
}

}  // namespace

Json train(const learning::Job& job) {
  clear_claim_threshold(job.recipe);  // Training does not read it, and a bad one would spoil the model.
  const Corpus corpus = read_corpus(job.data, corpus_choice(job));
  const Corpus dev = read_dev_corpus(job, corpus_choice(job));
  make_folder(job.output);

  Pipeline pipeline = starting_point(job);
  const std::vector<Lesson> lessons = prepare_lessons(corpus, pipeline.reader, job.options);
  pipeline.model = fit_model(job.recipe, all_of(lessons), job.start_from.empty() ? nullptr : &pipeline.model);
  const Json dev_scores = job.dev.empty() ? Json::object() : evaluate(pipeline, dev);
  pipeline.save(job.output,
                learning::model_card(job, pipeline.reader.encoder().name(), learning::Card::from(job.recipe),
                                     describe(corpus), dev_scores));
  Json scores = {{"training_texts", lessons.size()}};
  scores.update(dev_scores);
  return scores;
}

Json crossval(const learning::Job& job) {
  const Corpus corpus = read_corpus(job.data, recipe_choice(job));
  const CrossValidation folds(job, corpus);
  const Reader reader = reader_for(job);
  const std::vector<Lesson> lessons = prepare_lessons(corpus, reader, job.options);
  const auto train_fold = [&](std::size_t /*fold*/, const Fold& held_out) {
    std::vector<const Lesson*> training = all_of(lessons);
    std::erase_if(training, [&](const Lesson* lesson) { return held_out.contains(lesson->sample->tree.id); });
    return [&, model = fit_model(job.recipe, training)](std::span<const std::size_t> samples) {
      std::vector<const Lesson*> tests;
      for (const std::size_t i : samples) tests.push_back(&lessons[i]);
      return score_model(model, reader, tests);
    };
  };
  return folds.run(train_fold, job.options.threads);
}

}  // namespace argmine::trees
