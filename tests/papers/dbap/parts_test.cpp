#include <algorithm>
#include <cmath>
#include <numeric>

#include "decoding/argument_structure.h"
#include "decoding/discourse_reduction.h"
#include "decoding/discourse_structure.h"
#include "formats/trees/unit_text.h"
#include "helpers.h"
#include "papers/dbap/evidence_graph/elastic_net.h"
#include "papers/dbap/rebasing.h"
#include "papers/dbap/relations.h"
#include "papers/dbap/training/scores.h"

namespace argmine::trees::dbap {
namespace {

using testing::ElementsAre;

DiscourseTree discourse_of(const std::vector<std::string>& units, std::vector<DiscourseNode> nodes) {
  DiscourseTree tree{.nodes = std::move(nodes)};
  formats::UnitJoiner joiner;
  for (const std::string& unit : units) tree.units.push_back({joiner.add(unit)});
  tree.text = joiner.text();
  decoding::complete(tree);
  return tree;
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
  decoding::complete(sample.tree);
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
