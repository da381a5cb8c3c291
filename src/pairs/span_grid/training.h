#pragma once

#include "learning/job.h"
#include "learning/model_folder.h"
#include "pairs/corpus.h"

namespace argmine::pairs {

// Trains the members one after another, and calibrates them on the dev part if there is one. Each member's
// checkpoint is kept in the folder `checkpoints`, unless that is empty.
learning::StoredModel train_span_grid(const learning::Job& job, const Corpus& corpus,
                                      const std::filesystem::path& checkpoints);

}  // namespace argmine::pairs
