#include "papers/dbap/evidence_graph/crossval.h"

#include "formats/trees/unit_text.h"
#include "learning/encoder_choice.h"
#include "metrics/tree_scores.h"
#include "papers/dbap/evidence_graph/model.h"
#include "papers/dbap/training/preparation.h"
#include "support/errors.h"
#include "trees/training/crossval.h"
#include "trees/training/evaluation.h"

namespace argmine::trees::evidence_graph {
namespace {

// Every pair of units has both units' features, so memory grows with the square of a text's length.
constexpr std::size_t most_units = 200;

// They take in the test texts' words too, as clusters from an outside corpus would. No label goes into them.
WordClusters clusters_of(const std::vector<discourse::Reading>& readings, const learning::Job& job) {
  if (!job.recipe.flag("features.clusters")) return {};
  const auto name = learning::encoder_for(job.recipe, job.options);
  if (!name) throw bad_input("word clusters need an encoder; set encoder.name, or features.clusters=false");
  std::set<std::string> words;
  for (const discourse::Reading& reading : readings) {
    for (const text::Word& word : reading.words) words.insert(word.folded);
  }
  return {{words.begin(), words.end()},
          encoder::SpanEncoder(name, job.options, {0}, encoder::Cache::off),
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
  const Corpus corpus = dbap::read_paper_corpus(job);
  const CrossValidation folds(job, corpus);
  const std::vector<Example> examples = examples_of(corpus, job);
  const auto train_fold = [&](std::size_t /*fold*/, const Fold& held_out) {
    std::vector<const Example*> training;
    for (const Example& example : examples) {
      if (!held_out.contains(example.tree->id)) training.push_back(&example);
    }
    return [&, model = Model(job.recipe, training)](std::span<const std::size_t> samples) {
      metrics::TreeScores pooled;
      for (const std::size_t i : samples) pooled.add(*examples[i].tree, model.parse(examples[i]));
      Json scores;
      add_scores(pooled, "", scores);
      return scores;
    };
  };
  return folds.run(train_fold, job.options.threads);
}

}  // namespace argmine::trees::evidence_graph
