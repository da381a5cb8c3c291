// A long document goes through the span grid in pieces. They must add up to the whole.

#include "reviews/span_grid/network.h"

#include "helpers.h"
#include "learning/model_folder.h"
#include "reviews/span_grid/model.h"

namespace argmine::reviews {
namespace {

Passage numbered(std::size_t count) {
  std::vector<std::string> sentences;
  sentences.reserve(count);
  for (std::size_t k = 0; k < count; ++k)
    sentences.push_back("Table " + std::to_string(k % 7) + (k % 3 == 0 ? " lacks a baseline." : " is odd?"));
  return Passage::from_sentences(sentences);
}

TEST(SpanGridPieces, ScoreASpanAloneAsAmongOthers) {
  const SpanGridModel model(learning::load_model("pairs", "lite"), {});
  const SpanGrid& network = model.members.front();
  const Features features = model.reader.read(numbered(70), numbered(80), formats::Labelling::standard);
  const SpanGrid::State state = network.read(features, nullptr);
  const std::vector<Range> points = {{0, 1}, {30, 34}, {69, 69}};
  const std::vector<Range> replies = {{0, 0}, {41, 43}, {77, 79}};
  const std::vector<float> links = network.link_logits(state, points, replies).values();
  const std::vector<float> answered = network.answered_logits(state, points).values();
  for (int i = 0; i < 3; ++i) {
    const std::vector<Range> point = {points[i]};
    EXPECT_NEAR(network.answered_logits(state, point).values().at(0), answered[i], 1e-4);
    for (int j = 0; j < 3; ++j) {
      const std::vector<Range> reply = {replies[j]};
      EXPECT_NEAR(network.link_logits(state, point, reply).values().at(0), links[3 * i + j], 1e-4);
    }
  }
}

}  // namespace
}  // namespace argmine::reviews
