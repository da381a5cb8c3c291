#pragma once

#include <optional>
#include <string>

#include "encoder/encoder.h"
#include "learning/recipe.h"
#include "pairs/corpus.h"

namespace argmine::pairs {

// A trained model's README.md: what it is, what it learnt from, and its held-out scores.
std::string model_card(const learning::Recipe& recipe, const std::optional<encoder::EncoderName>& encoder,
                       const std::string& started_from, const Corpus& corpus, const Json& scores);

}  // namespace argmine::pairs
