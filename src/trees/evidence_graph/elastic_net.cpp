#include "trees/evidence_graph/elastic_net.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace argmine::trees::evidence_graph {
namespace {

// The weighted sum of the rows, each times slope(its score, its class).
template <typename Slope>
std::vector<float> pull(const std::vector<Classifier::Case>& cases, const std::array<float, 2>& class_weights,
                        const std::vector<float>& at, const Slope& slope) {
  std::vector<float> sum(at.size());
  for (const Classifier::Case& item : cases) {
    const float amount = class_weights[item.yes ? 1 : 0] * slope(scores_of<1>(item.row, at)[0], item.yes);
    add_gradient<1>(item.row, {amount}, sum);
  }
  return sum;
}

// The most that the loss can curve, by power iteration. Features are not negative, so it settles at once.
float largest_curvature(const std::vector<Classifier::Case>& cases, const std::array<float, 2>& class_weights,
                        std::size_t features) {
  std::vector<float> direction(features, 1);
  float length = 0;
  for (int pass = 0; pass < 5; ++pass) {
    direction = pull(cases, class_weights, direction, [](float score, bool) { return score / 4; });
    length = std::sqrt(std::inner_product(direction.begin(), direction.end(), direction.begin(), 0.0F));
    for (float& value : direction) value /= length;
  }
  return length;
}

}  // namespace

// L-BFGS cannot take the L1 term's corner, so this is the accelerated proximal gradient method (FISTA).
Classifier fit_balanced(const std::vector<Classifier::Case>& cases, std::size_t features,
                        const ElasticNet& net) {
  std::vector<float> weights(features);
  const auto yes = static_cast<float>(std::ranges::count_if(cases, &Classifier::Case::yes));
  const float no = static_cast<float>(cases.size()) - yes;
  if (yes == 0 || no == 0) {
    weights[0] = yes > 0 ? 10 : -10;
    return {std::move(weights)};
  }
  const std::array<float, 2> class_weights = {0.5F / no, 0.5F / yes};
  const float step = 1 / largest_curvature(cases, class_weights, features);
  const auto threshold = static_cast<float>(step * net.penalty * net.l1_share);
  const auto shrinkage = static_cast<float>(1 / (1 + step * net.penalty * (1 - net.l1_share)));
  std::vector<float> ahead = weights;
  for (int iteration = 0; iteration < net.iterations; ++iteration) {
    const std::vector<float> gradient = pull(cases, class_weights, ahead, [](float score, bool is_yes) {
      return 1 / (1 + std::exp(-score)) - (is_yes ? 1.0F : 0.0F);
    });
    const auto momentum = static_cast<float>(iteration / (iteration + 3.0));
    for (std::size_t i = 0; i < features; ++i) {
      float next = ahead[i] - step * gradient[i];
      if (i > 0) next = shrinkage * std::copysign(std::max(std::abs(next) - threshold, 0.0F), next);
      ahead[i] = next + momentum * (next - weights[i]);
      weights[i] = next;
    }
  }
  return {std::move(weights)};
}

}  // namespace argmine::trees::evidence_graph
