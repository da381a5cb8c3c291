#pragma once

#include <torch/torch.h>

#include "discourse/model.h"
#include "discourse/network.h"

namespace argmine::discourse {

// A gold tree with everything that does not change between epochs worked out once.
class Example {
 public:
  // `states` holds the model's layers as float16, and is undefined for a text that was not encoded.
  Example(const Model& model, const DiscourseTree& gold, const Reading& reading, std::size_t scheme,
          torch::Tensor states);

  // The summed negative log-likelihood of the unit starts, the brackets and their labels.
  torch::Tensor loss(const Model& model, Random& random) const;

  std::size_t words() const { return key_rows_.size() / std::tuple_size_v<WordKeys>; }
  bool encoded() const { return states_.defined(); }

 private:
  // A subtree that fits one chart: the spans to score, and which of them are right.
  struct Chart {
    std::size_t first = 0;
    std::size_t items = 0;
    std::vector<FencePair> spans;
    std::vector<float> gold;
  };

  void add_starts(const DiscourseTree& gold, const Reading& reading);
  void add_chart(const DiscourseTree& gold, std::size_t node);
  torch::Tensor bracket_loss(const Network& network, const UnitVectors& vectors, const Chart& chart) const;

  std::size_t scheme_;
  std::vector<std::int64_t> key_rows_;
  torch::Tensor states_;
  std::vector<float> starts_;
  std::vector<float> can_start_;
  UnitLayout layout_;
  std::vector<Chart> charts_;
  std::vector<decoding::Bracket> brackets_;
  std::vector<std::int64_t> labels_;
};

}  // namespace argmine::discourse
