// Both chart decoders against the enumeration of every tree, on seeded scores.
#include <cmath>

#include "decoding/argument_chart.h"
#include "decoding/cky.h"
#include "decoding/semi_markov.h"  // so that a type with one name in both decoders of spans does not compile
#include "helpers.h"
#include "support/random.h"

namespace argmine::decoding {
namespace {

using Brackets = std::vector<Bracket>;

std::vector<Brackets> all_bracketings(std::size_t start, std::size_t end) {
  if (end - start == 1) return {{}};
  std::vector<Brackets> trees;
  for (std::size_t split = start + 1; split < end; ++split) {
    for (const Brackets& left : all_bracketings(start, split)) {
      for (const Brackets& right : all_bracketings(split, end)) {
        Brackets& tree = trees.emplace_back(1, Bracket{start, split, end});
        tree.insert(tree.end(), left.begin(), left.end());
        tree.insert(tree.end(), right.begin(), right.end());
      }
    }
  }
  return trees;
}

TEST(Cky, AgreesWithEnumeration) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Random random({seed});
    const std::size_t n = 1 + seed % 7;
    SpanChart scores(n, 0);
    for (std::size_t start = 0; start < n; ++start) {
      for (std::size_t end = start + 2; end <= n; ++end) {
        scores.at(start, end) =
            end < n && random.chance(0.2) ? SpanChart::forbidden : 6 * random.uniform() - 3;
      }
    }
    double total = 0;
    double best_weight = 0;
    Brackets best;
    SpanChart mass(n, 0);
    for (const Brackets& tree : all_bracketings(0, n)) {
      double weight = 1;
      for (const Bracket& node : tree) weight *= std::exp(scores.at(node.start, node.end));
      for (const Bracket& node : tree) mass.at(node.start, node.end) += weight;
      total += weight;
      if (weight > best_weight) std::tie(best_weight, best) = std::pair(weight, tree);
    }
    const ChartMarginals marginals = span_marginals(scores);
    EXPECT_NEAR(marginals.log_partition, std::log(total), 1e-9) << seed;
    EXPECT_EQ(best_brackets(scores), best) << seed;
    for (std::size_t start = 0; start < n; ++start) {
      for (std::size_t end = start + 2; end <= n; ++end) {
        EXPECT_NEAR(marginals.probabilities.at(start, end), mass.at(start, end) / total, 1e-9) << seed;
      }
    }
  }
}

// The root's head is the number of units.
using Heads = std::vector<std::size_t>;

bool dominates(const Heads& heads, std::size_t head, std::size_t unit) {
  for (std::size_t steps = 0; unit != head && unit < heads.size() && steps <= heads.size(); ++steps)
    unit = heads[unit];
  return unit == head;
}

bool is_tree_without_crossings(const Heads& heads) {
  const std::size_t n = heads.size();
  for (std::size_t unit = 0; unit < n; ++unit) {
    if (!dominates(heads, n, unit)) return false;
    for (std::size_t k = std::min(unit, heads[unit]) + 1; k < std::max(unit, heads[unit]); ++k) {
      if (!dominates(heads, heads[unit], k)) return false;
    }
  }
  return std::ranges::count(heads, n) == 1;
}

std::vector<std::size_t> parts_of(const Heads& heads, unsigned opponents, const TreeParts& names) {
  const auto role = [&](std::size_t unit) { return (opponents >> unit & 1) != 0 ? Role::opp : Role::pro; };
  std::vector<std::size_t> parts;
  for (std::size_t unit = 0; unit < heads.size(); ++unit) {
    const std::size_t head = heads[unit];
    if (head == heads.size()) {
      parts.push_back(TreeParts::root(unit));
      continue;
    }
    parts.push_back(names.arc(unit, role(unit), head, role(head)));
    const std::size_t step = head > unit ? 1 : -1;
    std::size_t inner = unit + step;
    while (inner != head && heads[inner] != head) inner += step;
    parts.push_back(
        inner == head
            ? names.branches(head, role(head), head > unit ? TreeParts::Side::left : TreeParts::Side::right)
            : names.siblings(std::min(unit, inner), std::max(unit, inner), role(unit) == role(inner)));
  }
  return parts;
}

std::vector<std::vector<std::size_t>> all_argument_trees(const TreeParts& names) {
  const std::size_t n = names.units();
  std::vector<std::vector<std::size_t>> trees;
  for (Heads heads(n); heads.back() <= n;) {
    const auto root = std::ranges::find(heads, n) - heads.begin();
    for (unsigned opponents = 0; opponents < 1U << n && is_tree_without_crossings(heads); ++opponents) {
      if ((opponents >> root & 1) == 0) trees.push_back(parts_of(heads, opponents, names));
    }
    for (std::size_t digit = 0; ++heads[digit] > n && digit + 1 < n; ++digit) heads[digit] = 0;
  }
  return trees;
}

TEST(ArgumentChart, AgreesWithEnumeration) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random({seed});
    TreeParts scores(1 + seed % 5);
    for (std::size_t part = 0; part < scores.size(); ++part) scores[part] = 4 * random.uniform() - 2;
    double total = 0;
    double best_weight = 0;
    std::vector<std::size_t> best;
    TreeParts mass(scores.units());
    for (const auto& tree : all_argument_trees(scores)) {
      double weight = 1;
      for (const std::size_t part : tree) weight *= std::exp(scores[part]);
      for (const std::size_t part : tree) mass[part] += weight;
      total += weight;
      if (weight > best_weight) std::tie(best_weight, best) = std::pair(weight, tree);
    }
    const PartMarginals marginals = part_marginals(scores);
    const TreeParts chosen = best_parts(scores);
    EXPECT_NEAR(marginals.log_partition, std::log(total), 1e-9) << seed;
    for (std::size_t part = 0; part < scores.size(); ++part) {
      EXPECT_NEAR(marginals.probabilities[part], mass[part] / total, 1e-9) << seed;
      EXPECT_EQ(chosen[part], std::ranges::count(best, part)) << seed;
    }
  }
}

TEST(ArgumentChart, ReadsFunctionsOffRoles) {
  TreeParts scores(3);
  scores[scores.arc(1, Role::opp, 0, Role::pro)] = scores[scores.arc(2, Role::pro, 1, Role::opp)] = 5;
  EXPECT_THAT(units_of(best_parts(scores)),
              testing::ElementsAre(ArgumentUnit{}, ArgumentUnit{{}, 0, Function::attack, Role::opp},
                                   ArgumentUnit{{}, 1, Function::attack, Role::pro}));
}

}  // namespace
}  // namespace argmine::decoding
