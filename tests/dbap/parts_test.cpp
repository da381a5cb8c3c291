#include <algorithm>
#include <cmath>
#include <numeric>

#include "decoding/arborescence.h"
#include "decoding/assignment.h"
#include "decoding/discourse_reduction.h"
#include "decoding/discourse_structure.h"
#include "formats/trees/unit_text.h"
#include "helpers.h"
#include "metrics/agreement.h"
#include "metrics/bleu.h"
#include "metrics/t_test.h"
#include "papers/dbap/evidence_graph/elastic_net.h"
#include "papers/dbap/rebasing.h"
#include "papers/dbap/relations.h"
#include "papers/dbap/training/scores.h"
#include "support/random.h"

namespace argmine::trees::dbap {
namespace {

using testing::ElementsAre;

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

class TwoLayers : public testing::Test {
 protected:
  // Three argument units over five discourse units, of which the second is the root.
  DiscourseTree discourse = discourse_of({"If it rains,", "stay in.", "Some say", "rain is fun,", "but no."},
                                         {{0, 0, 4, Nuclearity::left, "evidence"},
                                          {0, 0, 1, Nuclearity::right, "condition"},
                                          {2, 0, 4, Nuclearity::right, "contrast"},
                                          {2, 0, 3, Nuclearity::right, "attribution"}});
  std::vector<Span> spans = {{0, 21}, {22, 43}, {44, 51}};
  Sample sample{
      {.text = discourse.text,
       .units = {{spans[0]}, {spans[1], 0, Function::attack, Role::opp}, {spans[2], 1, Function::attack}}}};
};

TEST_F(TwoLayers, ReduceToArgumentUnits) {
  EXPECT_THAT(decoding::reduce_arcs(discourse, spans),
              ElementsAre(DiscourseUnit{spans[0], std::nullopt, "root"},
                          DiscourseUnit{spans[1], 2, "contrast"}, DiscourseUnit{spans[2], 0, "evidence"}));
  EXPECT_THAT(decoding::reduce_tree(discourse, spans).nodes,
              ElementsAre(DiscourseNode{0, 1, 2, Nuclearity::left, "evidence"},
                          DiscourseNode{1, 2, 2, Nuclearity::right, "contrast"}));
  // "If it rains," straddles the first two of these.
  EXPECT_THAT(decoding::reduce_tree(discourse, {{0, 2}, {3, 12}, {13, 51}}).nodes,
              ElementsAre(DiscourseNode{0, 2, 2, Nuclearity::right, "condition"},
                          DiscourseNode{0, 1, 1, Nuclearity::both, "same-unit"}));
}

TEST_F(TwoLayers, GoToSameArgAndBack) {
  const std::vector<Arc> arcs = arcs_over(discourse.units, sample.tree);
  EXPECT_THAT(arcs, ElementsAre(Arc{1, Label::same_arg}, Arc{}, Arc{3, Label::same_arg},
                                Arc{1, Label::attack}, Arc{3, Label::attack}));
  EXPECT_EQ(merged_tree_of(discourse.text, discourse.units, arcs), sample.tree);
}

TEST_F(TwoLayers, AreScoredByBothProtocols) {
  const Example example{.text = discourse.text,
                        .units = discourse.units,
                        .sample = &sample,
                        .gold = arcs_over(discourse.units, sample.tree)};
  std::vector<Arc> predicted = example.gold;
  predicted[2].label = Label::support;
  Scores scores(true);
  scores.add(example, predicted);
  const Json figures = scores.to_json();
  // The paper's protocol sees no wrong head. The fair one finds 2 of 3 units among 4, and only the root's
  // arc.
  EXPECT_EQ(figures["same_arg_uas"], 100);
  EXPECT_EQ(figures["same_arg_las"], 100);
  EXPECT_NEAR(figures["same_arg_fu"], 200.0 / 3, 0.01);
  EXPECT_NEAR(figures["end_to_end_unit_f1"], 400.0 / 7, 0.01);
  EXPECT_NEAR(figures["end_to_end_uas"], 200.0 / 7, 0.01);
}

TEST(Rebasing, SurvivesOtherSpacesAndAMissingSentence) {
  const auto tree = discourse_of(
      {"An opening that the other copy lacks .", "We do n't go to Neuk?lln ,", "` because it is far away ."},
      {{0, 0, 2, Nuclearity::both, "joint"}, {1, 0, 2, Nuclearity::left, "cause"}});
  const Rebased moved = rebase(tree, "We don't go to Neukölln, “because it is far away.”");
  EXPECT_TRUE(moved.same_text());
  EXPECT_THAT(formats::unit_lines(moved.tree),
              ElementsAre("", "We don't go to Neukölln,", "“because it is far away.”"));
  EXPECT_FALSE(rebase(tree, "Something else altogether, in other words.").same_text());
}

TEST(Relations, StandInForTheirKin) {
  const Relations relations{{"cause-effect", "contrast", "elaborate"}};
  EXPECT_EQ(relations.number_of("Elaborate"), 2);
  EXPECT_EQ(relations.number_of("adversative-concession"), 1);
  EXPECT_EQ(relations.number_of("causal"), 0);
  EXPECT_EQ(relations.number_of("purpose"), 3);
}

// Feature 1 marks the one positive case among four, and feature 2 says nothing. At the optimum the intercept
// is -w / 2, so w solves sigmoid(-w / 2) / 2 = penalty * (l1 + (1 - l1) w).
TEST(ElasticNet, ReachesItsOptimum) {
  std::vector<Classifier::Case> cases(3, {{{{0, 1}, {2, 1}}}, false});
  cases.push_back({{{{0, 1}, {1, 1}, {2, 1}}}, true});
  const std::vector<float> weights = evidence_graph::fit_balanced(cases, 3, {0.1, 0.2, 500}).weights;
  EXPECT_NEAR(0.5 / (1 + std::exp(weights[1] / 2)), 0.1 * (0.2 + 0.8 * weights[1]), 5e-4);
  EXPECT_NEAR(weights[0], -weights[1] / 2, 1e-2);
  EXPECT_NEAR(weights[2], 0, 1e-3);
}

}  // namespace
}  // namespace argmine::trees::dbap
