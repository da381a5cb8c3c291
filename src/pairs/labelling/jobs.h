#pragma once

#include "learning/job.h"
#include "pairs/corpus.h"

// Training and scoring the models of sentence labels. Both return scores.
namespace argmine::pairs {

Json train_labels(const learning::Job& job);

// `model` is "lite", "base" or a folder. Empty means `base`, or `lite` with a notice where its encoder is
// missing.
Json evaluate_labels(const std::string& model, const Options& options, const Records& gold);

// Predictions are matched to the gold records by id, and must have their sentences.
Json evaluate_label_predictions(const Records& predictions, const Records& gold);

}  // namespace argmine::pairs
