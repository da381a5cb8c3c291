#pragma once

#include <filesystem>

#include "learning/model_folder.h"
#include "pairs/corpus.h"

namespace argmine::pairs::tagging {

// Trains PIGEON or a baseline. With no folder for checkpoints, it keeps none.
learning::StoredModel train(const learning::Job& job, const Corpus& corpus,
                            const std::filesystem::path& checkpoints);

}  // namespace argmine::pairs::tagging
