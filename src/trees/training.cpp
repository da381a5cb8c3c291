#include "trees/training.h"

#include <fmt/format.h>

#include <map>
#include <sstream>

#include "discourse/model_card.h"
#include "support/errors.h"
#include "support/files.h"
#include "trees/evaluation.h"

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

std::vector<std::string> describe(const Corpus& corpus) {
  std::map<std::string, std::pair<std::size_t, std::size_t>> counts;
  for (const Sample& sample : corpus.samples) {
    auto& [originals, paraphrases] = counts[sample.tree.language];
    ++(sample.paraphrase ? paraphrases : originals);
  }
  std::vector<std::string> lines;
  lines.reserve(counts.size());
  for (const auto& [language, count] : counts) {
    lines.push_back(
        fmt::format("`{}`: {} texts and {} machine paraphrases", language, count.first, count.second));
  }
  return lines;
}

CorpusChoice corpus_choice(const learning::Job& job) {
  CorpusChoice choice{{},
                      job.recipe.flag("data.paraphrases"),
                      {job.language, formats::BratLabels(job.recipe.text("data.labels")), job.options}};
  std::istringstream languages(job.recipe.text("data.languages"));
  for (std::string language; languages >> language;) choice.languages.push_back(language);
  return choice;
}

Json train(const learning::Job& job) {
  CorpusChoice choice = corpus_choice(job);
  if (!job.language.empty()) choice.languages = {job.language};
  const Corpus corpus = read_corpus(job.data, choice);
  choice.paraphrases = false;
  const Corpus dev = job.dev.empty() ? Corpus() : read_corpus(job.dev, choice);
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
