#include <cmath>
#include "decoding/discourse_structure.h"
#include "formats/trees/unit_text.h"
#include "helpers.h"
#include "metrics/agreement.h"
#include "metrics/bleu.h"
#include "metrics/t_test.h"

namespace argmine {
namespace {

TEST(TTest, MatchesKnownCases) {
  // Student's sleep data of 1908.
  const metrics::TTest sleep =
      metrics::paired_t_test(std::vector{0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0},
                             std::vector{1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4});
  EXPECT_NEAR(sleep.difference, 1.58, 1e-9);
  EXPECT_NEAR(sleep.t, 4.0621, 1e-4);
  EXPECT_NEAR(sleep.p, 0.002833, 1e-6);
  const auto p_of = [](const std::vector<double>& losses) {
    return metrics::paired_t_test(losses, std::vector<double>(losses.size())).p;
  };
  EXPECT_NEAR(p_of({1, 3}), 0.29517, 1e-5);     // Cauchy's: 1 - 2 atan(2) / pi
  EXPECT_NEAR(p_of({1, 2, 3}), 0.07418, 1e-5);  // 1 - sqrt(12 / 14)
  EXPECT_NEAR(p_of({1, 2, 3, 4, 5}), 0.01324, 1e-5);
  EXPECT_EQ(p_of({0, 0, 0}), 1);
  EXPECT_NEAR(p_of({2, 2, 2}), 0, 1e-12);
  EXPECT_THAT(tests::refusal([&] { p_of({1}); }), testing::HasSubstr("two folds or more"));
}

// 70% agreement. Chance is 0.5 * 0.6 + 0.5 * 0.4 by Cohen, and 0.55^2 + 0.45^2 by Fleiss.
TEST(Kappa, MatchesAWorkedCase) {
  std::vector<std::pair<std::string, std::string>> items(20, {"yes", "yes"});
  items.insert(items.end(), 5, {"yes", "no"});
  items.insert(items.end(), 10, {"no", "yes"});
  items.insert(items.end(), 15, {"no", "no"});
  EXPECT_NEAR(metrics::kappa(items).cohen, 0.2 / 0.5, 1e-9);
  EXPECT_NEAR(metrics::kappa(items).fleiss, 0.195 / 0.495, 1e-9);
}

DiscourseTree discourse_of(const std::vector<std::string>& units, std::vector<DiscourseNode> nodes) {
  DiscourseTree tree{.nodes = std::move(nodes)};
  formats::UnitJoiner joiner;
  for (const std::string& unit : units) tree.units.push_back({joiner.add(unit)});
  tree.text = joiner.text();
  decoding::complete(tree);
  return tree;
}

TEST(Agreement, MatchesRelationsByTheirCentralParts) {
  using enum Nuclearity;
  const auto chain =
      discourse_of({"a", "b", "c"}, {{0, 0, 2, left, "evidence"}, {1, 0, 2, left, "elaboration"}});
  const auto fan = discourse_of({"a", "b", "c"}, {{0, 0, 2, left, "cause"}, {0, 0, 1, left, "evidence"}});
  const auto rising = discourse_of({"a", "b", "c"}, {{0, 0, 2, right, "cause"}, {0, 0, 1, right, "cause"}});
  const auto list = discourse_of({"a", "b", "c"}, {{0, 0, 2, both, "joint"}, {1, 0, 2, both, "joint"}});

  // The pairs are (b-c evidence, b evidence) and (c elaboration, c cause).
  const metrics::TreeAgreement close = metrics::agreement(chain, fan);
  EXPECT_NEAR(close.constituent.fleiss, (0.5 - 0.375) / 0.625, 1e-9);
  EXPECT_NEAR(close.relation.cohen, (0.5 - 0.25) / 0.75, 1e-9);
  EXPECT_EQ(close.nuclearity.fleiss, 1);
  // Only the relations around b match, so the items are (NS, SN), (NS, none) and (none, SN).
  const metrics::TreeAgreement far = metrics::agreement(chain, rising);
  EXPECT_NEAR(far.nuclearity.fleiss, -0.5, 1e-9);
  EXPECT_NEAR(far.nuclearity.cohen, -0.125, 1e-9);
  // Both match with their sides swapped, and no label agrees: twice (NS, NN).
  EXPECT_NEAR(metrics::agreement(chain, list).nuclearity.fleiss, -1, 1e-9);
  EXPECT_NEAR(metrics::agreement(list, list).constituent.fleiss, 1, 1e-9);
}

TEST(Bleu, MatchesAWorkedCase) {
  metrics::Bleu bleu;
  bleu.add("the cat sat on the mat.", "the cat sat on a mat");
  EXPECT_NEAR(bleu.score(), 100 * std::exp(1 - 7.0 / 6) * std::pow(5.0 / 6 * 3 / 5 * 2 / 4 / 3, 0.25), 1e-6);
}

}  // namespace
}  // namespace argmine
