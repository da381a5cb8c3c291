#include "papers/dbap/evidence_graph/elastic_net.h"

#include <algorithm>
#include <cmath>

#include "learning/torch/convex.h"

namespace argmine::trees::evidence_graph {

Classifier fit_balanced(const std::vector<Classifier::Case>& cases, std::size_t features,
                        const ElasticNet& net) {
  // L-BFGS cannot take the corner of |w|, so it is rounded off within this distance of 0.
  constexpr double corner = 0.01;
  // The solver stops at a change in the loss that suits a sum over cases, and this loss is a mean.
  constexpr double scale = 1000;
  std::vector<float> start(features);
  const auto yes = static_cast<double>(std::ranges::count_if(cases, &Classifier::Case::yes));
  const double no = static_cast<double>(cases.size()) - yes;
  if (yes == 0 || no == 0) {
    start[0] = yes > 0 ? 10 : -10;
    return {std::move(start)};
  }
  const auto objective = [&](std::span<const float> at, std::span<float> gradient) {
    double loss = logistic_loss(cases, {scale / (2 * no), scale / (2 * yes)}, at, gradient);
    for (std::size_t i = 1; i < features; ++i) {
      const double size = std::sqrt(at[i] * at[i] + corner * corner);
      loss += scale * net.penalty * (net.l1_share * size + (1 - net.l1_share) * at[i] * at[i] / 2);
      gradient[i] +=
          static_cast<float>(scale * net.penalty * at[i] * (net.l1_share / size + 1 - net.l1_share));
    }
    return loss;
  };
  return {learning::minimise(objective, start, 0, net.iterations)};
}

}  // namespace argmine::trees::evidence_graph
