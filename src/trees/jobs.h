#pragma once

#include "learning/job.h"
#include "support/json.h"

// `argmine train` and `argmine crossval` for argument trees: they go to the model that the recipe names.
namespace argmine::trees {

enum class ModelKind { crf, biaffine, evidence_graph };

// By the setting `model`. A recipe without it is the tree CRF's.
ModelKind kind_of(const learning::Recipe& recipe);

Json train_any(const learning::Job& job);
Json crossval_any(const learning::Job& job);

}  // namespace argmine::trees
