#pragma once

#include "papers/pigeon/tagging/layers.h"

namespace argmine::reviews::pigeon {

// PIGEON or a baseline. Its parameters leave out the pretrained encoder's.
class Network : public torch::nn::Module {
 public:
  virtual Tensor loss(const Document& document, const Labels& labels, Random& random) const = 0;
  virtual Extraction extract(const Document& document) const = 0;
  virtual Threshold threshold() const = 0;
};

// What a network is built from. The encoder must outlast it.
struct Parts {
  const learning::Recipe& recipe;
  const TextEncoder& encoder;
  Random& random;
};

}  // namespace argmine::reviews::pigeon
