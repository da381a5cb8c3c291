#include "helpers.h"

namespace argmine {
namespace {

using testing::HasSubstr;

TEST(ShippedPigeon, PairsTheExample) {
  const tests::Outcome fetched = tests::run_argmine({"models", "fetch", "pigeon"});
  ASSERT_EQ(fetched.status, 0) << fetched.err;
  const tests::Outcome outcome =
      tests::run_argmine({"pairs", "examples/review.txt", "examples/rebuttal.txt", "--model", "pigeon"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("Reply: W3: The cache holds only"));
  EXPECT_THAT(outcome.out, HasSubstr("Reply: Q1: We chose the threshold"));
}

}  // namespace
}  // namespace argmine
