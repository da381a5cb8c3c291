#pragma once

#include "learning/model_folder.h"
#include "reviews/labels/model.h"
#include "reviews/labels/network.h"

namespace argmine::labels {

// A label model's weights, for prediction and training alike.
struct Model::State {
  static std::shared_ptr<State> from(const learning::StoredModel& stored);
  // With the members' weights, which training holds.
  learning::StoredModel store(learning::Weights weights) const;

  learning::Recipe recipe;
  std::optional<encoder::EncoderName> encoder;
  std::int64_t encoder_width = 0;
  learning::KeyIndex features;
  std::array<std::vector<float>, head_count> log_shares;  // of the classes, in training
  std::vector<Network> members;
};

}  // namespace argmine::labels
