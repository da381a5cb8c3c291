#pragma once

#include "papers/pigeon/tagging/layers.h"

namespace argmine::reviews::pigeon {

// A cell's state follows from its input and from the states above it and to its left, and in a second
// direction from those below and to the right.
class Gru2d : public torch::nn::Module {
 public:
  Gru2d(std::int64_t inputs, std::int64_t hidden, Random& random);

  // rows x columns x inputs to rows x columns x (2 * hidden)
  Tensor operator()(const Tensor& table) const;

 private:
  std::shared_ptr<Dense> gates_;
  Tensor recurrent_;
};

}  // namespace argmine::reviews::pigeon
