#include "metrics/pairs.h"

#include "helpers.h"
#include "report/pairs.h"
#include "text/arguments.h"

namespace argmine {
namespace {

using testing::HasSubstr;
using testing::Not;
using Ranges = std::vector<std::pair<std::size_t, std::size_t>>;

const std::vector<std::string> six = {"aa.", "bb.", "cc.", "dd.", "ee.", "ff."};

ArgumentPairs document(const Ranges& points, const Ranges& replies, const std::vector<ArgumentPair>& pairs,
                       const std::vector<std::string>& sentences = six) {
  ArgumentPairs result{
      "", "", {Passage::from_sentences(sentences)}, {Passage::from_sentences(sentences)}, pairs};
  for (const auto& [first, last] : points) result.review.arguments.push_back({.first = first, .last = last});
  for (const auto& [first, last] : replies)
    result.rebuttal.arguments.push_back({.first = first, .last = last});
  text::locate_arguments(result.review);
  text::locate_arguments(result.rebuttal);
  text::derive_statuses(result);
  return result;
}

Json score(const ArgumentPairs& gold, const ArgumentPairs& predicted) {
  metrics::PairScores scores;
  scores.add(gold, predicted);
  return scores.to_json();
}

const ArgumentPairs gold = document({{0, 1}, {2, 2}, {4, 4}, {5, 5}}, {{0, 2}, {3, 4}}, {{0, 0}, {1, 1}});

TEST(PairScores, MatchACaseWorkedByHand) {
  const Json scores =
      score(gold, document({{0, 1}, {2, 3}, {4, 4}}, {{0, 2}, {3, 3}, {5, 5}}, {{0, 0}, {1, 1}, {1, 2}}));
  EXPECT_EQ(scores["am_precision"], 50.0);  // 3 of 6, and 6 gold
  EXPECT_EQ(scores["am_f1"], 50.0);
  EXPECT_EQ(scores["ape_precision"], 33.33);
  EXPECT_EQ(scores["ape_recall"], 50.0);
  EXPECT_EQ(scores["ape_f1"], 40.0);
  EXPECT_EQ(scores["loose_f1"], 80.0);  // both spans of the second pair share exactly half
  EXPECT_EQ(scores["unanswered_precision"], 100.0);
  EXPECT_EQ(scores["unanswered_recall"], 50.0);
  EXPECT_EQ(scores["answered_precision"], 100.0);
}

TEST(PairScores, CountAFlagThatTouchesAnAnsweredPointAsWrong) {
  const Json scores = score(gold, document({{2, 4}, {5, 5}}, {{0, 0}}, {{1, 0}}));
  EXPECT_EQ(scores["unanswered_precision"], 0.0);
  EXPECT_EQ(scores["answered_precision"], 0.0);
}

TEST(PairScores, MatchLoosePairsOneToOne) {
  const Json scores =
      score(document({{0, 1}}, {{0, 1}}, {{0, 0}}), document({{0, 0}, {1, 1}}, {{0, 1}}, {{0, 0}, {1, 0}}));
  EXPECT_EQ(scores["loose_f1"], 66.67);
}

TEST(PairScores, MeasureInLettersWhenTheSentencesDiffer) {
  const ArgumentPairs resplit = document({{0, 0}}, {{0, 1}}, {{0, 0}}, {"- aa.\nbb.", "cc.", "dd. ee. ff."});
  EXPECT_EQ(score(gold, resplit)["ape_precision"], 100.0);
  EXPECT_THAT(tests::refusal([] { score(gold, document({}, {}, {}, {"other"})); }),
              HasSubstr("another text"));
}

TEST(PairsText, ListsUnansweredPointsAndWraps) {
  const std::string page = report::thread_text({.reviews = {gold}}, {.width = 30});
  EXPECT_THAT(page, HasSubstr("Point 1  answered\n  aa. bb.\n    Reply: aa. bb. cc.\n"));
  EXPECT_THAT(page, testing::StartsWith("4 points: 2 answered, 2\nunanswered\n\nNeeds attention\n"
                                        "  Point 3 UNANSWERED: ee.\n  Point 4 UNANSWERED: ff.\n"));
  EXPECT_THAT(page, Not(HasSubstr("\033")));
  EXPECT_THAT(report::thread_text({.reviews = {gold}}, {.colour = true}),
              HasSubstr("\033[1;31mUNANSWERED\033[0m"));
}

TEST(PairsText, KeepsAUsersEscapeCodesFromTheTerminal) {
  EXPECT_THAT(report::thread_text({.reviews = {document({{0, 0}}, {}, {}, {"a\033[2Jb"})}}, {}),
              HasSubstr("a\ufffd[2Jb"));
}

}  // namespace
}  // namespace argmine
