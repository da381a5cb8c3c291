#pragma once

#include "learning/model_folder.h"
#include "reviews/labels/model.h"
#include "reviews/labels/network.h"

namespace argmine::labels {

// A label model's weights, for prediction and training alike.
struct Model::State {
  static std::shared_ptr<State> from(const learning::StoredModel& stored);
  learning::StoredModel store() const;
  void add_member(std::uint64_t seed);

  learning::Recipe recipe;
  std::optional<encoder::EncoderName> encoder;
  std::int64_t encoder_width = 0;
  learning::KeyIndex features;
  std::array<torch::Tensor, head_count> log_shares;  // of the classes, in training
  std::vector<std::shared_ptr<Network>> members;
};

}  // namespace argmine::labels
