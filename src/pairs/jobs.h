#pragma once

#include "learning/job.h"
#include "pairs/corpus.h"
#include "support/json.h"

namespace argmine::pairs {

// Trains a model into the job's folder, and returns its dev scores.
Json train(const learning::Job& job);

// Each fold of the standard-labelled documents, train and dev together, is scored by a model trained on all
// the other data. Returns the pooled scores, and each fold's.
Json cross_validate(const learning::Job& job);

// A model's predictions, with encodings and graphs kept on disk as in training: for scoring many models on
// the same documents.
std::vector<ArgumentPairs> predict_cached(const std::string& model, const Options& options,
                                          const Records& records);

}  // namespace argmine::pairs
