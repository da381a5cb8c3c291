#pragma once

#include <optional>

#include "argmine/options.h"
#include "encoder/encoder.h"
#include "learning/recipe.h"

namespace argmine::learning {

// The encoder that a recipe's `encoder.name` and `encoder.commit` ask for, unless the options name another.
inline std::optional<encoder::EncoderName> encoder_for(const Recipe& recipe, const Options& options) {
  if (!options.encoder.empty()) return encoder::EncoderName{options.encoder, ""};
  if (!recipe.has("encoder.name") || recipe.text("encoder.name").empty()) return std::nullopt;
  return encoder::EncoderName{recipe.text("encoder.name"),
                              recipe.has("encoder.commit") ? recipe.text("encoder.commit") : ""};
}

}  // namespace argmine::learning
