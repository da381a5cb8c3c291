#pragma once

#include "learning/job.h"
#include "learning/model_folder.h"
#include "pairs/corpus.h"

namespace argmine::pairs {

// Trains the members one after another, and calibrates them on the dev part if there is one. With an output
// folder in the job, each member's checkpoint is kept in `checkpoints`.
learning::StoredModel train_span_grid(const learning::Job& job, const Corpus& corpus,
                                      const std::filesystem::path& checkpoints);

}  // namespace argmine::pairs
