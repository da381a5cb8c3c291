// The metrics, on cases small enough to work out on paper.
#include <map>

#include "decoding/argument_structure.h"
#include "decoding/discourse_structure.h"
#include "helpers.h"
#include "metrics/pairing.h"
#include "metrics/parseval.h"
#include "metrics/tree_scores.h"

namespace argmine::metrics {
namespace {

using testing::HasSubstr;

ArgumentTree argument(const std::vector<ArgumentUnit>& units) {
  ArgumentTree tree{.id = "t", .text = "aa, bb. cc dd.", .units = units};
  decoding::complete(tree);
  return tree;
}

std::map<std::string, double> scores_of(const ArgumentTree& gold, const ArgumentTree& predicted) {
  TreeScores scores;
  scores.add(gold, predicted);
  const auto list = scores.percentages();
  return {list.begin(), list.end()};
}

const ArgumentTree gold = argument({{{0, 3}},
                                    {{4, 7}, 0, Function::support},
                                    {{8, 10}, 0, Function::attack},
                                    {{11, 14}, 2, Function::attack}});

TEST(TreeScores, FollowThePublishedDefinitions) {
  auto scores = scores_of(gold, argument({{{0, 3}},
                                          {{4, 7}, 0, Function::support},
                                          {{8, 10}, 0, Function::support},
                                          {{11, 14}, 0, Function::support}}));
  EXPECT_DOUBLE_EQ(scores["cc"], 100);
  EXPECT_NEAR(scores["ro"], (600.0 / 7 + 0) / 2, 1e-9);
  EXPECT_NEAR(scores["fu"], (100 + 50 + 0) / 3.0, 1e-9);
  EXPECT_NEAR(scores["at"], 200 / 3.0, 1e-9);
  EXPECT_DOUBLE_EQ(scores["uas"], 75);
  EXPECT_DOUBLE_EQ(scores["las"], 50);
}

TEST(TreeScores, CountOnlyArcsBetweenWellBoundedUnits) {
  // The comma changes sides, which does not matter; the last two units are run together, which does.
  auto scores =
      scores_of(gold, argument({{{0, 2}}, {{2, 7}, 0, Function::support}, {{8, 14}, 0, Function::attack}}));
  EXPECT_NEAR(scores["uas"], 400.0 / 7, 1e-9);
  EXPECT_NEAR(scores["at"], 200.0 / 5, 1e-9);
}

DiscourseTree discourse(const std::vector<DiscourseUnit>& units, const std::vector<DiscourseNode>& nodes) {
  DiscourseTree tree{.text = "aa, bb. cc dd.", .units = units, .nodes = nodes};
  decoding::complete(tree);
  return tree;
}

TEST(Parseval, ScoresInnerNodesByExtentAndClass) {
  const std::vector<DiscourseUnit> four = {{{0, 3}}, {{4, 7}}, {{8, 10}}, {{11, 14}}};
  Parseval parseval;
  parseval.add(discourse(four, {{0, 0, 3, Nuclearity::left, "causal-result"},
                                {0, 0, 1, Nuclearity::both, "joint-list"},
                                {2, 0, 3, Nuclearity::left, "mode"}}),
               discourse({{{0, 2}}, {{2, 7}}, {{8, 14}}},
                         {{0, 0, 2, Nuclearity::left, "causal"}, {0, 0, 1, Nuclearity::right, "joint"}}));
  EXPECT_DOUBLE_EQ(parseval.segmentation.f1(), 80);
  EXPECT_DOUBLE_EQ(parseval.span.f1(), 80);
  EXPECT_DOUBLE_EQ(parseval.nuclearity.f1(), 40);
  EXPECT_DOUBLE_EQ(parseval.relation.f1(), 80);
  EXPECT_DOUBLE_EQ(parseval.full.f1(), 40);
}

TEST(RelationClass, MergesWhatTheTreebanksSplit) {
  for (const auto& [name, coarse] :
       std::map<std::string, std::string>{{"Same-Unit", "same-unit"},
                                          {"effect", "cause"},
                                          {"cause-effect", "cause"},
                                          {"interpretation-evaluation", "evaluation"},
                                          {"topic-question", "topic"}}) {
    EXPECT_EQ(decoding::relation_class(name), coarse);
  }
}

TEST(Pairing, RefusesAMissingOrDifferentText) {
  ArgumentTree other = gold;
  other.text = "aa, bb. cc ee.";
  EXPECT_THAT(tests::refusal([&] { pair_by_id<ArgumentTree>({gold}, {other}); }), HasSubstr("another text"));
  other.id = "u";
  EXPECT_THAT(tests::refusal([&] { pair_by_id<ArgumentTree>({gold}, {other}); }),
              HasSubstr("no prediction with the id 't'"));
}

}  // namespace
}  // namespace argmine::metrics
