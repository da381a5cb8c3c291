#include "pairs/jobs.h"

#include "formats/json_lines.h"
#include "formats/pairs_json.h"
#include "learning/own_files.h"
#include "metrics/pairs.h"
#include "pairs/card.h"
#include "pairs/corpus.h"
#include "pairs/pair_model.h"
#include "pairs/span_grid/training.h"
#include "pairs/tagging/training.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::pairs {
namespace {

learning::StoredModel fit_model(const learning::Job& job, const Corpus& corpus, const fs::path& checkpoints) {
  if (corpus.train.empty())
    throw bad_input("no document is left to train on once the held-out submissions are set aside");
  if (job.recipe.text("model") == "span-grid") return train_span_grid(job, corpus, checkpoints);
  return tagging::train(job, corpus, checkpoints);
}

std::vector<ArgumentPairs> predict(const learning::StoredModel& stored, const Options& options,
                                   const Records& gold) {
  const auto model = open_pair_model(stored, options, true);
  std::vector<ArgumentPairs> predictions(gold.size());
  parallel_for(gold.size(), options.threads, [&](std::size_t d) {
    predictions[d] = model->predict(gold[d].document.review, gold[d].document.rebuttal);
  });
  return predictions;
}

void score(const learning::StoredModel& stored, const Options& options, const Records& gold,
           const std::vector<metrics::PairScores*>& into) {
  const std::vector<ArgumentPairs> predictions = predict(stored, options, gold);
  for (metrics::PairScores* scores : into) {
    for (std::size_t d = 0; d < gold.size(); ++d) scores->add(gold[d].document, predictions[d]);
  }
}

// Leaves a fold's model beside its held-out documents, for `argmine evaluate`.
void keep_fold(const fs::path& folder, const learning::StoredModel& model, const Corpus& corpus,
               const Records& held_out, const Json& scores) {
  learning::save_model(folder, model, model_card(model.recipe, model.encoder, "", corpus, scores));
  std::string lines;
  for (const formats::PairRecord& record : held_out)
    lines += formats::json_line(formats::to_json(record.document));
  write_atomically(folder / "held-out.jsonl", lines);
}

}  // namespace

Json train(const learning::Job& job) {
  Corpus corpus = read_corpus(job);
  const std::size_t read = corpus.train.size();
  drop_overlap(corpus.train, corpus.dev);
  if (corpus.train.size() < read)
    notify(job.options, fmt::format("left out {} training documents whose submission is in the dev data",
                                    read - corpus.train.size()));
  if (corpus.dev.empty())
    notify(
        job.options,
        "no dev data (see --dev): there will be no dev scores, and `answered` will not be calibrated anew");
  make_folder(job.output);

  const fs::path checkpoints = job.output / "argmine-checkpoints";
  const learning::StoredModel model = fit_model(job, corpus, checkpoints);
  metrics::PairScores dev;
  score(model, job.options, corpus.dev, {&dev});
  const Json scores = corpus.dev.empty() ? Json::object() : dev.to_json();
  learning::save_model(job.output, model,
                       model_card(model.recipe, model.encoder, job.start_from, corpus, scores));
  fs::remove_all(checkpoints);
  return scores;
}

Json cross_validate(const learning::Job& job) {
  Corpus all = read_corpus(job);
  all.train.insert(all.train.end(), all.dev.begin(), all.dev.end());
  Records standard;
  std::ranges::copy_if(all.train, std::back_inserter(standard),
                       [](const auto& record) { return record.labelling == formats::Labelling::standard; });
  const std::size_t folds = job.recipe.integer("crossval.folds", 2, 1000);
  const std::vector<std::size_t> fold_of = assign_folds(standard, folds, job.recipe.integer("crossval.seed"));
  const fs::path keep = job.recipe.text("crossval.keep");

  for (std::size_t fold = 0; fold < folds && !keep.empty(); ++fold)
    learning::protect_own_files(keep / fmt::format("fold-{}", fold + 1), job);
  metrics::PairScores pooled;
  Json each = Json::array();
  for (std::size_t fold = 0; fold < folds; ++fold) {
    Records held_out;
    for (std::size_t d = 0; d < standard.size(); ++d) {
      if (fold_of[d] == fold) held_out.push_back(standard[d]);
    }
    Corpus corpus{all.train};
    drop_overlap(corpus.train, held_out);
    notify(job.options, fmt::format("fold {}/{}: training on {} documents, holding out {}", fold + 1, folds,
                                    corpus.train.size(), held_out.size()));
    const learning::StoredModel model = fit_model(job, corpus, "");
    metrics::PairScores scores;
    score(model, job.options, held_out, {&scores, &pooled});
    each.push_back(scores.to_json());
    if (!keep.empty())
      keep_fold(keep / fmt::format("fold-{}", fold + 1), model, corpus, held_out, each.back());
  }

  Json result = pooled.to_json();
  for (const std::string key : {"am_f1", "ape_f1", "loose_f1"}) {
    std::vector<double> values;
    for (const Json& scores : each) values.push_back(scores[key]);
    result[key + "_std"] = metrics::rounded(metrics::deviation(values));
  }
  result["folds"] = each;
  return result;
}

std::vector<ArgumentPairs> predict_cached(const std::string& model, const Options& options,
                                          const Records& records) {
  return predict(learning::load_model("pairs", model), options, records);
}

}  // namespace argmine::pairs
