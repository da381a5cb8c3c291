#include "decoding/semi_markov.h"

#include <cmath>

#include "helpers.h"
#include "support/random.h"

namespace argmine::decoding {
namespace {

// Visits every marking of the sequence from `start` on.
void enumerate(const std::vector<float>& scores, std::size_t longest, std::size_t start,
               std::vector<std::size_t>& taken, std::vector<double>& weights, double& total) {
  const std::size_t count = scores.size() / longest;
  if (start == count) {
    double score = 0;
    for (const std::size_t k : taken) score += scores[k];
    for (const std::size_t k : taken) weights[k] += std::exp(score);
    total += std::exp(score);
    return;
  }
  enumerate(scores, longest, start + 1, taken, weights, total);
  for (std::size_t length = 1; length <= longest && start + length <= count; ++length) {
    taken.push_back(start * longest + length - 1);
    enumerate(scores, longest, start + length, taken, weights, total);
    taken.pop_back();
  }
}

TEST(SemiMarkov, EqualsBruteForce) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random({seed});
    const std::size_t longest = 1 + random.below(4);
    std::vector<float> scores(longest * random.below(8));
    for (float& score : scores)
      score = random.chance(0.15) ? -INFINITY : static_cast<float>(8 * random.uniform() - 4);
    std::vector<std::size_t> taken;
    std::vector<double> weights(scores.size());
    double total = 0;
    enumerate(scores, longest, 0, taken, weights, total);

    const SpanMarginals marginals = semi_markov_marginals(scores, longest);
    ASSERT_NEAR(marginals.log_partition, std::log(total), 1e-6);
    for (std::size_t k = 0; k < scores.size(); ++k)
      ASSERT_NEAR(marginals.probabilities[k], weights[k] / total, 1e-6);
  }
}

}  // namespace
}  // namespace argmine::decoding
