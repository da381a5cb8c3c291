// A long document goes through the span grid in pieces. They must add up to the whole.

#include "reviews/span_grid/network.h"

#include "helpers.h"

namespace argmine::reviews {
namespace {

Passage numbered(std::size_t count) {
  std::vector<std::string> sentences;
  sentences.reserve(count);
  for (std::size_t k = 0; k < count; ++k)
    sentences.push_back("Table " + std::to_string(k % 7) + (k % 3 == 0 ? " lacks a baseline." : " is odd?"));
  return Passage::from_sentences(sentences);
}

class SpanGridPieces : public testing::Test {
 protected:
  const FeatureReader reader{{.idfs = {1}}};
  const SpanGrid network{learning::Recipe::load("pairs-lite"), reader, Random({1})};
  const Features features = reader.read(numbered(70), numbered(80), formats::Labelling::standard);
};

TEST_F(SpanGridPieces, GiveTheGridThatTrainingSees) {
  const torch::Tensor whole = network.read(features, nullptr).grid;
  ASSERT_TRUE(whole.requires_grad());
  const torch::NoGradGuard no_gradients;
  EXPECT_TRUE(torch::allclose(network.read(features, nullptr).grid, whole, 1e-4, 1e-4));
}

TEST_F(SpanGridPieces, ScoreASpanAloneAsAmongOthers) {
  const SpanGrid::State state = network.read(features, nullptr);
  const std::vector<Range> points = {{0, 1}, {30, 34}, {69, 69}};
  const std::vector<Range> replies = {{0, 0}, {41, 43}, {77, 79}};
  const torch::Tensor links = network.link_logits(state, points, replies);
  const torch::Tensor answered = network.answered_logits(state, points);
  for (int i = 0; i < 3; ++i) {
    const std::vector<Range> point = {points[i]};
    EXPECT_NEAR(network.answered_logits(state, point).item<float>(), answered[i].item<float>(), 1e-4);
    for (int j = 0; j < 3; ++j) {
      const std::vector<Range> reply = {replies[j]};
      EXPECT_NEAR(network.link_logits(state, point, reply).item<float>(), links[i][j].item<float>(), 1e-4);
    }
  }
}

}  // namespace
}  // namespace argmine::reviews
