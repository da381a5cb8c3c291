#include "reviews/span_grid/decoder.h"

#include <cmath>

#include "helpers.h"
#include "reviews/training/calibration_fitting.h"

namespace argmine::reviews {
namespace {

using testing::ElementsAre;
using testing::Field;

ArgumentPairs run(const Candidates& candidates) {
  const Passage passage = Passage::from_sentences({"a", "b", "c", "d"});
  const Thresholds thresholds{
      .pair = 0.25, .lone = 0.4, .rough = 0.4, .answered = 0.7, .unanswered = 0.3, .guess = 0.5};
  return decode(passage, passage, candidates, thresholds, {}).document;
}

auto is_pair(std::size_t point, std::size_t reply) {
  return testing::FieldsAre(point, reply, testing::_, false);
}
auto has(Status status) { return Field(&Argument::status, status); }

TEST(Decoder, SharesASpanButNeverOverlaps) {
  const ArgumentPairs document = run(
      {{{{{0, 0}, {0, 1}, {2, 2}}, {{1, 2}}}}, {{{0.4F, 0.6F, 0.9F}, {0.9F}}}, {3, 1, {1, 1, 1}}, {3, 3, 3}});
  EXPECT_THAT(document.review.arguments,
              ElementsAre(Field(&Argument::text, "a b"), Field(&Argument::text, "c")));
  EXPECT_THAT(document.pairs, ElementsAre(is_pair(0, 0), is_pair(1, 0)));
  EXPECT_NEAR(document.pairs[0].probability, 0.54, 1e-6);
}

TEST(Decoder, IsUnsureWhenTheHeadAndThePairsDisagree) {
  const ArgumentPairs document = run({{{{{0, 0}, {1, 1}, {2, 2}, {3, 3}}, {{0, 0}}}},
                                      {{{1, 1, 1, 1}, {1}}},
                                      {4, 1, {1, 1, 0, 0}},
                                      {3, -3, 3, -3}});
  EXPECT_THAT(document.review.arguments, ElementsAre(has(Status::answered), has(Status::unsure),
                                                     has(Status::unsure), has(Status::unanswered)));
}

TEST(Decoder, FindsAReplyWhoseBoundsAloneAreInDoubt) {
  Candidates candidates{{{{{0, 0}}, {{0, 1}, {0, 2}, {0, 3}}}},
                        {{{0.6F}, {0.3F, 0.35F, 0.3F}}},
                        {1, 3, {0.9F, 0.9F, 0.9F}},
                        {3}};
  EXPECT_THAT(run(candidates).rebuttal.arguments, ElementsAre(Field(&Argument::text, "a b c")));
  candidates.ranges[rebuttal_side] = {{0, 0}, {1, 1}, {2, 2}};
  EXPECT_EQ(run(candidates).pairs.size(), 0U);
}

TEST(Decoder, TakesARequiredPointUnlessAnotherTouchesIt) {
  Candidates candidates{{{{{1, 2}}, {{0, 0}}}}, {{{0.9F}, {0.9F}}}};
  candidates.require(std::vector<Range>{{0, 0}, {2, 3}}, std::vector<float>(16, 0.01F), 2);
  candidates.links = {3, 1, {0.9F, 0, 0}};
  candidates.answered = {3, -3, -3};
  const ArgumentPairs document = run(candidates);
  EXPECT_THAT(document.review.arguments,
              ElementsAre(Field(&Argument::text, "a"), Field(&Argument::text, "b c")));
  EXPECT_THAT(document.pairs, ElementsAre(is_pair(0, 0)));
}

TEST(Calibration, CorrectsAnOverconfidentHead) {
  std::vector<Evidence> evidence;
  std::vector<bool> answered;
  for (int i = 0; i < 2000; ++i) {
    evidence.push_back({1, i < 1000 ? 5.0 : -5.0, 0});
    answered.push_back(i % 10 < (i < 1000 ? 8 : 3));
  }
  const Calibration calibration = fit_calibration(evidence, answered);
  EXPECT_NEAR(calibration.probability({1, 5, 0}), 0.8, 0.01);
  EXPECT_NEAR(calibration.probability({1, -5, 0}), 0.3, 0.01);
}

}  // namespace
}  // namespace argmine::reviews
