#include "trees/training.h"

#include "discourse/model_card.h"
#include "support/errors.h"
#include "support/files.h"
#include "trees/evaluation.h"
#include "trees/job_data.h"
#include "trees/parsing.h"

namespace argmine::trees {
namespace {

// A model that is started from keeps its features, and takes the job's training settings.
Pipeline starting_point(const learning::Job& job) {
  if (job.start_from.empty()) return {job.recipe.name(), Model{job.recipe}, reader_for(job), job.options};
  AnyPipeline opened = open_pipeline(job.start_from, job.options, discourse::WordEncoder::Cache::on);
  if (!std::holds_alternative<Pipeline>(opened))
    throw bad_input("{}: a tree CRF cannot start from a biaffine model", job.start_from);
  Pipeline pipeline = std::get<Pipeline>(std::move(opened));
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
  pipeline.save(job.output, discourse::model_card(job, pipeline.encoder(), describe(corpus), dev_scores));
  Json scores = {{"training_texts", lessons.size()}};
  scores.update(dev_scores);
  return scores;
}

}  // namespace argmine::trees
