#pragma once

#include "learning/job.h"
#include "support/json.h"

namespace argmine::trees {

// Trains a tree model and writes its folder. Returns its scores on the job's dev files.
Json train(const learning::Job& job);

// The job's language is the one that is scored. The models learn from all that the recipe names.
Json crossval(const learning::Job& job);

// The same for an essay model.
Json train_essay_model(const learning::Job& job);

}  // namespace argmine::trees
