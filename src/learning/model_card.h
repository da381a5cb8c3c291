#pragma once

#include <optional>
#include <string>
#include <vector>

#include "encoder/encoder.h"
#include "learning/job.h"

namespace argmine::learning {

// What a model card says of any model of its kind. Limits and credit end in a line break.
struct Card {
  std::string summary;
  std::string command;  // such as "tree --model"
  std::string limits;
  std::string credit;

  // From the recipe's [card] table.
  static Card from(const Recipe& recipe);
};

// A model's README.md. `data` has a line for each part of the training data.
std::string model_card(const Job& job, const std::optional<encoder::EncoderName>& encoder, const Card& card,
                       const std::vector<std::string>& data, const Json& held_out_scores);

}  // namespace argmine::learning
