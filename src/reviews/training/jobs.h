#pragma once

#include "learning/registry.h"
#include "reviews/training/corpus.h"
#include "support/json.h"

namespace argmine::learning {
struct StoredModel;
}

namespace argmine::reviews {

// How one kind of pair model learns. With no folder for checkpoints, it keeps none.
using FitPairModel = learning::StoredModel (*)(const learning::Job&, const Corpus&,
                                               const std::filesystem::path& checkpoints);

// Its training returns the dev scores. In its cross-validation, each fold of the standard-labelled documents,
// train and dev together, is scored by a model trained on all the other data; that returns the pooled scores,
// and each fold's.
learning::Trainer trainer_for(FitPairModel fit);

// A model's predictions, with encodings and graphs kept on disk as in training: for scoring many models on
// the same documents.
std::vector<ArgumentPairs> predict_cached(const std::string& model, const Options& options,
                                          const Records& records);

}  // namespace argmine::reviews
