#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "encoder/encoder.h"
#include "labels/input.h"

namespace argmine::learning {
struct Job;
}

namespace argmine::labels {

// Says what each sentence of a review and its rebuttal does: a few networks, whose probabilities are
// averaged. Copies share the weights, and any number of threads may predict at once.
class Model {
 public:
  // `name` is "lite", "base" or a folder.
  static Model load(const std::string& name);
  // `encoder` made the examples' states, and is null for none. It resumes from checkpoints in `job.output`.
  static Model train(const learning::Job& job, std::span<const Example> examples,
                     const encoder::Encoder* encoder);
  void save(const std::string& folder, const std::string& card) const;

  Prediction predict(const Input& input) const;

  const std::optional<encoder::EncoderName>& encoder() const;
  // The encoder's layers that an Input is made of: the last, and then the middle one.
  std::vector<int> layers() const;
  // How many words it has the encoder read at once, where it does not share a pair model's pass.
  std::size_t window_words() const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

}  // namespace argmine::labels
