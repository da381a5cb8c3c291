#include "helpers.h"

#include "support/json.h"

namespace argmine {
namespace {

using testing::HasSubstr;

TEST(ShippedPigeon, PairsTheExample) {
  const tests::Outcome fetched = tests::run_argmine({"models", "fetch", "pigeon"});
  ASSERT_EQ(fetched.status, 0) << fetched.err;
  const tests::Outcome outcome = tests::run_argmine(
      {"pairs", "examples/review.txt", "examples/rebuttal.txt", "--model", "pigeon", "--format", "json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json result = parse_json(outcome.out);
  const auto replies_to = [&](std::string_view words) {
    std::string replies;
    for (const Json& pair : result.at("pairs")) {
      const auto text = [&](const char* side) -> std::string {
        return result.at(side).at("arguments").at(pair.at(side).get<std::size_t>()).at("text");
      };
      if (text("review").find(words) != std::string::npos) replies += text("rebuttal");
    }
    return replies;
  };
  EXPECT_THAT(replies_to("memory cost"), HasSubstr("3.1 GB of memory"));
  EXPECT_THAT(replies_to("eviction threshold"), HasSubstr("between 0.2 and 0.5"));
  EXPECT_THAT(replies_to("axis labels"), HasSubstr("enlarged the axis labels"));
  EXPECT_EQ(replies_to("English Wikipedia"), "");
}

// BERT-base's exact probe gives 1.32, 4.91, 1.16 and 4.87 here.
TEST(ShippedProbe, IsOnTheExactProbesScaleAndFindsTheRepeatedWord) {
  const auto distances = [](const std::string& second) {
    const tests::Outcome outcome =
        tests::run_argmine({"probe", "The proof is wrong.", second, "--method", "fast", "--format", "json"});
    return parse_json(outcome.out).at("distances").get<std::vector<std::vector<double>>>();
  };
  const auto related = distances("We fixed the lemma."), repeated = distances("We fixed the proof.");
  EXPECT_THAT(related[0], testing::Each(testing::AllOf(testing::Gt(0.5), testing::Lt(8))));
  EXPECT_GT(related[0][1], related[0][0]);
  EXPECT_GT(repeated[0][1], repeated[1][1]);
}

}  // namespace
}  // namespace argmine
