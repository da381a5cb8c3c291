#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "encoder/encoder.h"
#include "reviews/labels/input.h"

namespace argmine::labels {

// Says what each sentence of a review and its rebuttal does: a few networks, whose probabilities are
// averaged. Copies share the weights, and any number of threads may predict at once.
class Model {
 public:
  // `name` is "lite", "base" or a folder.
  static Model load(const std::string& name);
  struct State;
  explicit Model(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  Prediction predict(const Input& input) const;

  const std::optional<encoder::EncoderName>& encoder() const;
  // The encoder's layers that an Input is made of: the last, and then the middle one.
  std::vector<int> layers() const;
  // Whether the sentence vectors come from the first of those, and not from the second.
  bool vectors_from_last() const;
  // Whether the layers that it reads are as published in this encoder.
  bool can_read(const encoder::EncoderName& encoder) const;
  // How many words it has the encoder read at once, where it does not share a pair model's pass.
  std::size_t window_words() const;

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace argmine::labels
