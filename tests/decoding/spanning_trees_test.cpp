#include <algorithm>
#include <cmath>
#include <numeric>
#include "decoding/arborescence.h"
#include "decoding/assignment.h"
#include "helpers.h"
#include "support/random.h"

namespace argmine {
namespace {

// A unit that is its own head is the root. Anything but a tree with one root scores -infinity.
double tree_score(const std::vector<std::size_t>& heads, const std::vector<float>& scores) {
  const std::size_t n = heads.size();
  double total = 0;
  int roots = 0;
  for (std::size_t unit = 0; unit < n; ++unit) {
    std::size_t top = unit;
    for (std::size_t step = 0; step < n; ++step) top = heads[top];
    if (heads[top] != top) return -INFINITY;
    roots += heads[unit] == unit ? 1 : 0;
    total += scores[unit * n + heads[unit]];
  }
  return roots == 1 ? total : -INFINITY;
}

TEST(Arborescence, MatchesBruteForce) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Random random({seed});
    const std::size_t n = 1 + seed % 6;
    std::vector<float> scores(n * n);
    // Few values make ties, and a high diagonal tempts it to take several roots.
    for (float& score : scores) score = static_cast<float>(random.below(seed % 5 == 0 ? 3 : 1000)) - 500;
    for (std::size_t unit = 0; unit < n && seed % 7 == 0; ++unit) scores[unit * n + unit] += 2000;
    double best = -INFINITY;
    std::vector<std::size_t> heads(n);
    for (std::size_t place = 0; place < n;) {
      best = std::max(best, tree_score(heads, scores));
      for (place = 0; place < n && ++heads[place] == n; ++place) heads[place] = 0;
    }
    heads.clear();
    for (const auto head : decoding::best_arborescence(scores, n))
      heads.push_back(head.value_or(heads.size()));
    ASSERT_EQ(tree_score(heads, scores), best) << "seed " << seed;
  }
}

TEST(Assignment, MatchesBruteForce) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random({seed});
    const std::size_t n = seed % 7;
    std::vector<int> costs(n * n);
    for (int& cost : costs) cost = static_cast<int>(random.below(seed % 2 == 0 ? 5 : 100));
    const auto total = [&](const std::vector<std::size_t>& columns) {
      int sum = 0;
      for (std::size_t row = 0; row < n; ++row) sum += costs[row * n + columns[row]];
      return sum;
    };
    const std::vector<std::size_t> found = decoding::cheapest_assignment(costs, n);
    std::vector<std::size_t> columns(n);
    std::iota(columns.begin(), columns.end(), 0);
    ASSERT_TRUE(std::ranges::is_permutation(found, columns));
    int best = total(columns);
    while (std::ranges::next_permutation(columns).found) best = std::min(best, total(columns));
    ASSERT_EQ(total(found), best) << "seed " << seed;
  }
}

}  // namespace
}  // namespace argmine
