#include "papers/dbap/training/jobs.h"

#include <algorithm>

#include "learning/encoder_choice.h"
#include "learning/model_card.h"
#include "papers/dbap/model.h"
#include "papers/dbap/training/preparation.h"
#include "papers/dbap/training/scores.h"
#include "papers/dbap/unit_encoder.h"
#include "support/errors.h"
#include "support/files.h"
#include "trees/pipeline.h"
#include "trees/training/crossval.h"
#include "trees/training/job_data.h"

namespace argmine::trees::dbap {
namespace {

UnitEncoder encoder_of(const learning::Job& job) {
  const auto name = learning::encoder_for(job.recipe, job.options);
  if (!name) throw bad_input("a biaffine model needs an encoder; set encoder.name");
  return {job.recipe, *name, job.options, encoder::Cache::on};
}

// A seeded share of the texts that are not held out. Paraphrases go where their original does, but are never
// scored.
TrainingRun split(const std::vector<Example>& examples, const Fold& held_out, double validation_share,
                  Random random) {
  Fold known;
  for (const Example& example : examples) {
    if (!held_out.contains(example.sample->tree.id)) known.insert(example.sample->tree.id);
  }
  std::vector<std::string> ids(known.begin(), known.end());
  random.shuffle(ids);
  ids.resize(static_cast<std::size_t>(validation_share * static_cast<double>(ids.size())));
  const Fold validation(ids.begin(), ids.end());
  TrainingRun run;
  for (const Example& example : examples) {
    const std::string& id = example.sample->tree.id;
    if (held_out.contains(id)) continue;
    if (!validation.contains(id)) {
      run.training.push_back(&example);
    } else if (!example.sample->paraphrase) {
      run.validation.push_back(&example);
    }
  }
  if (run.training.empty()) throw bad_input("no text is left to train on");
  return run;
}

Json score(const Model& model, const Examples& examples) {
  Scores scores(model.recipe.flag("data.end_to_end"));
  for (const Example* example : examples) scores.add(*example, model.parse(*example, true));
  return scores.to_json();
}

// From an object for each fold to a list for each relation and direction.
Json gather(const std::vector<Json>& folds) {
  Json gathered = Json::object();
  for (const Json& fold : folds) {
    for (const auto& relation : fold.items()) {
      for (const auto& direction : relation.value().items())
        gathered[relation.key()][direction.key()].push_back(direction.value());
    }
  }
  return gathered;
}

}  // namespace

Json train(const learning::Job& job) {
  if (!job.start_from.empty()) throw bad_input("a biaffine model always starts afresh; leave out --from");
  // Training may not need the discourse model, so a wrong name must be found now.
  learning::Recipe stored_recipe = anchored(job.recipe, "discourse");
  const Corpus corpus = read_paper_corpus(job);
  const Corpus dev = read_dev_corpus(job, recipe_choice(job));
  make_folder(job.output);

  std::vector<Sample> samples = corpus.samples;
  samples.insert(samples.end(), dev.samples.begin(), dev.samples.end());
  std::vector<Example> examples = examples_of(samples, job);
  const UnitEncoder encoder = encoder_of(job);
  encoder.encode(examples);
  Fold held_out;
  for (const Sample& sample : dev.samples) held_out.insert(sample.tree.id);
  TrainingRun run =
      split(examples, held_out, job.dev.empty() ? job.recipe.number("training.validation", 0, 0.9) : 0,
            {static_cast<std::uint64_t>(job.recipe.integer("seed"))});
  for (std::size_t i = corpus.samples.size(); i < examples.size(); ++i)
    run.validation.push_back(&examples[i]);
  run.snapshot = encoder.snapshot();
  run.options = job.options;
  run.checkpoint = job.output / "argmine-checkpoints" / "biaffine.safetensors";

  Model model = Model::fit(job.recipe, run);
  const Json validation = run.validation.empty() ? Json::object() : score(model, run.validation);
  model.recipe = std::move(stored_recipe);
  model.save(job.output, run.snapshot.name,
             learning::model_card(job, run.snapshot.name, learning::Card::from(job.recipe), describe(corpus),
                                  validation));
  fs::remove_all(run.checkpoint.parent_path());
  Json scores = {{"training_texts", run.training.size()}, {"validation_texts", run.validation.size()}};
  scores.update(validation);
  return scores;
}

Json crossval(const learning::Job& job) {
  const Corpus corpus = read_paper_corpus(job);
  const CrossValidation folds(job, corpus);
  std::vector<Example> examples = examples_of(corpus.samples, job);
  const UnitEncoder encoder = encoder_of(job);
  encoder.encode(examples);

  std::vector<Json> coefficients(folds.size());
  const auto train_fold = [&](std::size_t fold, const Fold& held_out) {
    TrainingRun run = split(examples, held_out, job.recipe.number("training.validation", 0, 0.9),
                            {static_cast<std::uint64_t>(job.recipe.integer("seed")), fold});
    run.snapshot = encoder.snapshot();
    run.options = job.options;
    const Model model = Model::fit(job.recipe, run);
    coefficients[fold] = model.learned_coefficients();
    return [&, model](std::span<const std::size_t> samples) {
      Examples tests;
      for (const std::size_t i : samples) tests.push_back(&examples[i]);
      return score(model, tests);
    };
  };
  // A tuned encoder takes all the threads, gigabytes, and the one global generator for its dropout.
  Json result =
      folds.run(train_fold, Settings(job.recipe).tuning == Tuning::frozen ? job.options.threads : 1);
  if (!coefficients.front().empty()) result["coefficients"] = gather(coefficients);
  return result;
}

}  // namespace argmine::trees::dbap
