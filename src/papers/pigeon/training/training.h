#pragma once

#include <filesystem>

#include "reviews/training/jobs.h"

namespace argmine::reviews::pigeon {

// Trains PIGEON or a baseline. With no folder for checkpoints, it keeps none.
learning::StoredModel train(const learning::Job& job, const Corpus& corpus,
                            const std::filesystem::path& checkpoints);

}  // namespace argmine::reviews::pigeon
