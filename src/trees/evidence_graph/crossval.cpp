#include "trees/evidence_graph/crossval.h"

#include "formats/unit_text.h"
#include "metrics/tree_scores.h"
#include "support/errors.h"
#include "support/parallel.h"
#include "support/progress.h"
#include "trees/evaluation.h"
#include "trees/evidence_graph/model.h"
#include "trees/folds.h"
#include "trees/job_data.h"

namespace argmine::trees::evidence_graph {
namespace {

// Every pair of units has both units' features, so memory grows with the square of a text's length.
constexpr std::size_t most_units = 200;

// They take in the test texts' words too, as clusters from an outside corpus would. No label goes into them.
WordClusters clusters_of(const std::vector<discourse::Reading>& readings, const learning::Job& job) {
  if (!job.recipe.flag("features.clusters")) return {};
  const auto name = encoder_named_by(job);
  if (!name) throw bad_input("word clusters need an encoder; set encoder.name, or features.clusters=false");
  std::set<std::string> words;
  for (const discourse::Reading& reading : readings) {
    for (const text::Word& word : reading.words) words.insert(word.folded);
  }
  return {{words.begin(), words.end()},
          *encoder::open_encoder(*name, job.options, {0}),
          job.recipe.integer("features.cluster_depth", 1, 20)};
}

std::vector<Example> examples_of(const Corpus& corpus, const learning::Job& job) {
  std::vector<discourse::Reading> readings;
  for (const Sample& sample : corpus.samples) {
    if (sample.tree.units.size() > most_units)
      throw bad_input("{}: it has more than the {} units that the evidence graph reads", sample.tree.id,
                      most_units);
    readings.push_back(
        at_place(sample.tree.id, [&] { return discourse::read(formats::input_of(sample.tree)); }));
  }
  const WordClusters clusters = clusters_of(readings, job);
  std::vector<Example> examples;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const ArgumentTree& tree = corpus.samples[i].tree;
    examples.push_back({&tree, features_of(readings[i], formats::input_of(tree).units,
                                           job.recipe.flag("features.cues"), clusters)});
  }
  return examples;
}

}  // namespace

Json crossval(const learning::Job& job) {
  const Corpus corpus = read_paper_corpus(job);
  const std::string language = test_language(corpus, job.language);
  const std::vector<Fold> folds = choose_folds(corpus, job.recipe);
  const std::vector<Example> examples = examples_of(corpus, job);

  std::vector<Json> scores(folds.size());
  ProgressBar bar("folds", folds.size());
  parallel_for(folds.size(), job.options.threads, [&](std::size_t fold) {
    std::vector<const Example*> training;
    for (const Example& example : examples) {
      if (!folds[fold].contains(example.tree->id)) training.push_back(&example);
    }
    const Model model(job.recipe, training);
    metrics::TreeScores pooled;
    for (const std::size_t i : tested_samples(corpus, folds[fold], language))
      pooled.add(*examples[i].tree, model.parse(examples[i]));
    add_scores(pooled, "", scores[fold]);
    bar.advance();
  });
  Json result = {{"recipe", job.recipe.name()}, {"language", language}};
  result.update(summarise(scores, folds));
  return result;
}

}  // namespace argmine::trees::evidence_graph
