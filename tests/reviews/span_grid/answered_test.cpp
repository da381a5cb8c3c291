// "Answered" must rest on what a reply says, with both shipped models.
#include "report/pairs.h"
#include "reviews/mining.h"

namespace argmine::tests {
namespace {

using testing::Each;
using testing::Field;
using testing::Ne;

const std::string review =
    "1. The pumps are never calibrated, so the flow rates may be wrong.\n"
    "2. Please report how many patients left the trial early.\n"
    "3. The tubing may leach plasticiser into the blood samples. Was this tested?\n";
const std::string first = "1. We calibrated each pump weekly, and now give the error of the flow rates.\n";
const std::string third = "3. We tested the tubing, and found no plasticiser in the blood samples.\n";

class Answered : public testing::TestWithParam<const char*> {
 protected:
  Status status_of(const std::string& words, const std::string& rebuttal) const {
    const ArgumentPairs result = miner.mine(review, rebuttal);
    return result.review.arguments[point_with(result, words)].status;
  }

  PairMiner miner{GetParam()};
};

TEST_P(Answered, NeedsMoreThanTheRightNumber) {
  const std::string real = "2. Twelve patients left the trial early, which we now report.\n";
  EXPECT_EQ(status_of("patients", first + real + third), Status::answered);
  for (const char* dodge :
       {"2. The telescope's mirror was recoated in March, which explains the brighter stars.\n",
        "2. Thank you for the remark.\n", "2. TODO\n", ""}) {
    EXPECT_NE(status_of("patients", first + dodge + third), Status::answered) << dodge;
    EXPECT_EQ(status_of("tubing", first + dodge + third), Status::answered) << dodge;
  }
}

TEST_P(Answered, IsNeverSaidOfTextsThatDoNotBelongTogether) {
  const std::string points = example("review.txt").text;
  const std::string replies = example("rebuttal.txt").text;
  EXPECT_EQ(miner.mine(points, replies).mismatch, "");
  for (const auto& [one, other, mismatch] :
       {std::tuple{example("letter-reviews/reviewer-1.txt").text, replies, "unrelated"},
        {replies, points, "swapped"},
        {points, points, "same"}}) {
    const ArgumentPairs result = miner.mine(one, other);
    EXPECT_EQ(result.mismatch, mismatch);
    EXPECT_THAT(result.review.arguments, Each(Field(&Argument::status, Ne(Status::answered)))) << mismatch;
    EXPECT_THAT(report::thread_text({.reviews = {result}}, {}), testing::StartsWith("Check the input"));
  }
}

TEST_P(Answered, LetsNoPoliteRequestVanishAndTakesNoPointerForAPoint) {
  const ArgumentPairs result = miner.mine(review +
                                              "4. A fine trial, and I shall gladly accept it once the dosing "
                                              "table is corrected.\n\nQuestions:\nSee the weaknesses above.",
                                          first + third);
  const Argument& polite = result.review.arguments[point_with(result, "dosing table")];
  EXPECT_NE(polite.kind, PointKind::praise);
  EXPECT_NE(polite.status, Status::answered);
  EXPECT_THAT(result.review.arguments, Each(testing::Not(says("weaknesses above"))));
}

INSTANTIATE_TEST_SUITE_P(Shipped, Answered, testing::Values("lite", "base"));

}  // namespace
}  // namespace argmine::tests
