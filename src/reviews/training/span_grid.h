#pragma once

#include "learning/job.h"
#include "reviews/training/jobs.h"

namespace argmine::reviews {

// Trains the members one after another, and calibrates them on the dev part if there is one. Each member's
// checkpoint is kept in the folder `checkpoints`, unless that is empty.
learning::StoredModel train_span_grid(const learning::Job& job, const Corpus& corpus,
                                      const std::filesystem::path& checkpoints);

}  // namespace argmine::reviews
