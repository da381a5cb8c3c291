#pragma once

#include <functional>
#include <string>

namespace argmine {

// The number type of a pretrained encoder's matrix products. `automatic` takes the fastest on this CPU.
enum class Precision { automatic, float32, bfloat16, int8 };

// How a model runs.
struct Options {
  int threads = 0;  // 0 uses every core.
  std::string device = "cpu";
  Precision precision = Precision::automatic;
  // A Hugging Face name or a folder to use in place of the encoder that the model or the recipe names.
  std::string encoder;
  // Receives one-line remarks for people, such as a fallback to `lite`. Unset, they go to standard error.
  std::function<void(const std::string&)> on_notice;
};

}  // namespace argmine
