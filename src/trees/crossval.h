#pragma once

#include "learning/job.h"
#include "support/json.h"

namespace argmine::trees {

// Scores a recipe on the texts of the job's language: each score's mean over the folds, and its deviation
// under "KEY_std". A fold leaves its texts out of training in every language and version. The same models'
// scores in the corpus's other languages come under "other_languages".
Json crossval(const learning::Job& job);

}  // namespace argmine::trees
