#pragma once

#include "learning/job.h"
#include "support/json.h"

namespace argmine::pairs {

// Trains a model into the job's folder, and returns its dev scores.
Json train(const learning::Job& job);

// Each fold of the standard-labelled documents, train and dev together, is scored by a model trained on all
// the other data. Returns the pooled scores, and each fold's.
Json cross_validate(const learning::Job& job);

}  // namespace argmine::pairs
