#pragma once

#include <torch/torch.h>

#include "reviews/span_grid/network.h"
#include "reviews/training/example.h"

namespace argmine::reviews {

// An example, ready for the network.
struct Prepared {
  Features features;
  std::array<std::vector<GoldSpan>, 2> spans;
  std::vector<std::pair<std::size_t, std::size_t>> links;
  std::vector<std::int64_t> kinds;  // through both sides; -1 where unknown
  Mismatch mismatch = Mismatch::none;
  std::vector<float> teacher_marginals;  // empty unless distilling

  // `longest` is the network's longest span: a longer argument is learnt in pieces.
  static Prepared from(const Example& example, const FeatureReader& reader, std::size_t longest);
};

// A recipe's [loss] table, whose comments explain each.
struct LossWeights {
  double cells = 0;
  double answered = 0;
  double predicted_links = 0;
  double kinds = 0;
  double teacher = 0;
  double mismatch = 0;

  static LossWeights from(const learning::Recipe& recipe);
};

torch::Tensor span_grid_loss(const SpanGrid& network, const Prepared& example, const LossWeights& weights,
                             Random& random);

}  // namespace argmine::reviews
