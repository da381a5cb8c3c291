#pragma once

#include <optional>
#include <string>
#include <vector>

#include "encoder/encoder.h"
#include "learning/job.h"

namespace argmine::discourse {

// The README.md of a discourse or tree model: the recipe's [card] table around what the training saw.
std::string model_card(const learning::Job& job, const std::optional<encoder::EncoderName>& encoder,
                       const std::vector<std::string>& data, const Json& dev_scores);

}  // namespace argmine::discourse
