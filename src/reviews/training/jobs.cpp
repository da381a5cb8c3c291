#include "reviews/training/jobs.h"

#include "formats/json_lines.h"
#include "formats/reviews/pairs_json.h"
#include "learning/model_card.h"
#include "learning/model_folder.h"
#include "learning/own_files.h"
#include "metrics/pairs.h"
#include "reviews/pair_model.h"
#include "reviews/training/corpus.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace argmine::reviews {
namespace {

std::string pairs_card(const learning::Job& job, const learning::StoredModel& model, const Corpus& corpus,
                       const Json& scores) {
  using formats::Labelling;
  learning::Card card{
      "Finds the points of an English peer review, and pairs them with the replies in its rebuttal.",
      "pairs --model",
      "\"Answered\" means that the rebuttal takes a point up, not that the answer is good.\n",
      "The data's terms apply to the model. DISAPERE is for non-commercial use only, RR states no "
      "licence, and eLife's decisions and responses, by its editors, reviewers and authors, are CC BY or "
      "CC0.\n"};
  if (job.recipe.has("follows"))
    card.limits +=
        fmt::format("It follows {}, and its `answered` is not calibrated.\n", job.recipe.text("follows"));
  std::vector<std::string> data;
  for (const auto& [labelling, name] :
       {std::pair{Labelling::standard, "standard labels (RR's second release, or argmine's JSON)"},
        {Labelling::first_release, "the labels of RR's first release"},
        {Labelling::disapere, "labels derived from DISAPERE"},
        {Labelling::quotations, "the authors' own quotations as labels (JATS)"}}) {
    const auto count = std::ranges::count(corpus.train, labelling, &formats::PairRecord::labelling);
    if (count > 0) data.push_back(fmt::format("{} documents with {}", count, name));
  }
  if (const char* most = "training.journal_sentences";
      model.recipe.has(most) && model.recipe.integer(most) > 0 &&
      std::ranges::count(corpus.train, Labelling::quotations, &formats::PairRecord::labelling) > 0)
    data.back() += fmt::format(", less those that are labelled poorly or have over {} sentences",
                               model.recipe.integer(most));
  // A matcher of another encoder is not used.
  const bool matched = model.weights.contains("table.vectors") || (model.encoder && model.encoder->tuned);
  if (matched) data.emplace_back("all that its matcher had learned");
  if (model.recipe.has("data.misleading") && model.recipe.integer("data.misleading") > 0)
    data.emplace_back("rewritten copies of these, some with model-written phrases in them");
  return learning::model_card(job, model.encoder, card, data, scores);
}

learning::StoredModel fit_model(FitPairModel fit, const learning::Job& job, const Corpus& corpus,
                                const fs::path& checkpoints) {
  if (corpus.train.empty())
    throw bad_input("no document is left to train on once the held-out submissions are set aside");
  return fit(job, corpus, checkpoints);
}

std::vector<ArgumentPairs> predict(const learning::StoredModel& stored, const Options& options,
                                   const Records& gold) {
  const auto model =
      learning::Registry<OpenPairModel>::find(stored.recipe)(stored, options, encoder::Cache::on);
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
void keep_fold(const fs::path& folder, const learning::StoredModel& model, const std::string& card,
               const Records& held_out) {
  learning::save_model(folder, model, card);
  std::string lines;
  for (const formats::PairRecord& record : held_out)
    lines += formats::json_line(formats::to_json(record.document));
  write_atomically(folder / "held-out.jsonl", lines);
}

Json train_pairs(FitPairModel fit, const learning::Job& job) {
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
  const learning::StoredModel model = fit_model(fit, job, corpus, checkpoints);
  metrics::PairScores dev;
  score(model, job.options, corpus.dev, {&dev});
  const Json scores = corpus.dev.empty() ? Json::object() : dev.to_json();
  learning::save_model(job.output, model, pairs_card(job, model, corpus, scores));
  fs::remove_all(checkpoints);
  return scores;
}

Json cross_validate_pairs(FitPairModel fit, const learning::Job& job) {
  Corpus all = read_corpus(job);
  all.train.insert(all.train.end(), all.dev.begin(), all.dev.end());
  Records standard;
  std::ranges::copy_if(all.train, std::back_inserter(standard),
                       [](const auto& record) { return is_standard(record.labelling); });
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
    const learning::StoredModel model = fit_model(fit, job, corpus, "");
    metrics::PairScores scores;
    score(model, job.options, held_out, {&scores, &pooled});
    each.push_back(scores.to_json());
    if (!keep.empty())
      keep_fold(keep / fmt::format("fold-{}", fold + 1), model, pairs_card(job, model, corpus, each.back()),
                held_out);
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

}  // namespace

learning::Trainer trainer_for(FitPairModel fit) {
  return {std::bind_front(train_pairs, fit), std::bind_front(cross_validate_pairs, fit)};
}

std::vector<ArgumentPairs> predict_cached(const std::string& model, const Options& options,
                                          const Records& records) {
  return predict(learning::load_model("pairs", model), options, records);
}

}  // namespace argmine::reviews
