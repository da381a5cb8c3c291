#pragma once

#include "learning/job.h"
#include "support/json.h"

namespace argmine::trees {

// Trains a tree model and writes its folder. Returns its scores on the job's dev files.
Json train(const learning::Job& job);

}  // namespace argmine::trees
