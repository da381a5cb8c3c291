#pragma once

#include "learning/job.h"
#include "support/json.h"

namespace argmine::discourse {

// Trains a discourse model and writes its folder. Returns its scores on each treebank's dev part.
Json train(const learning::Job& job);

}  // namespace argmine::discourse
