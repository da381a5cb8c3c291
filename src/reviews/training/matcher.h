#pragma once

#include "learning/job.h"
#include "learning/model_folder.h"

// The matcher: an encoder whose upper layers are tuned so that a point lies near its reply, and a table of
// words that is distilled from it. Pair models copy what they need of it.
namespace argmine::reviews {

// Writes the matcher's folder, and returns its dev scores.
Json train_matcher(const learning::Job& job);

// The one that a recipe's `matcher` names.
std::optional<learning::StoredModel> load_matcher(const learning::Recipe& recipe);
// A job's encoder, with the layers of its recipe's matcher if they were tuned from that encoder.
std::optional<encoder::EncoderName> matched_encoder(const learning::Job& job);
bool is_same_encoder(const encoder::EncoderName& a, const encoder::EncoderName& b);

}  // namespace argmine::reviews
