#include "helpers.h"
#include "learning/torch/tensors.h"
#include "papers/dbap/training/fitting.h"

namespace argmine::trees::dbap {
namespace {

using testing::FloatNear;
using testing::Pointwise;

// Five arcs: with no relation, the first along, the second along, the first against, and an unknown one
// along.
std::vector<float> factors(Coefficients kind, const std::vector<float>& weights,
                           const std::vector<float>& biases) {
  const DiscourseCoefficients coefficients(kind, 2);
  coefficients.weights.detach().copy_(torch::tensor(weights).view_as(coefficients.weights));
  coefficients.biases.detach().copy_(torch::tensor(biases));
  return learning::to_vector(coefficients(torch::tensor({0, 1, 2, 0, 3}), torch::tensor({0, 0, 0, 1, 0})));
}

auto are(const std::vector<float>& expected) { return Pointwise(FloatNear(1e-6), expected); }

TEST(DiscourseCoefficients, FollowEquations5To7) {
  EXPECT_THAT(factors(Coefficients::adjacency, {0.4}, {0.9}), are({0.9, 1.3, 1.3, 0.9, 1.3}));
  EXPECT_THAT(factors(Coefficients::relations, {0.4, -1.2}, {0.9}), are({0.9, 1.3, 0, 0.9, 0.5}));
  EXPECT_THAT(factors(Coefficients::both_directions, {0.4, -1.2, -0.3, 0.2}, {0.9, 0.5}),
              are({1.4, 1.8, 0.5, 1.1, 1.0}));
}

TEST(DiscourseCoefficients, StayWithinTheirBounds) {
  DiscourseCoefficients coefficients(Coefficients::relations, 2);
  coefficients.weights.detach().copy_(torch::tensor({0.8, -2.0}));
  coefficients.biases.detach().fill_(-1);
  coefficients.constrain(0.5);
  EXPECT_THAT(learning::to_vector(coefficients.weights), are({0.5, -2}));
  EXPECT_THAT(learning::to_vector(coefficients.biases), are({0.1}));
}

// Two units, where the second's discourse head is the first, and every arc scores 2 before its coefficient.
TEST(Network, MultipliesEachArcByItsCoefficient) {
  Network network(learning::Recipe::load("dbap"), 1, 2, {});
  const learning::Tensors weights = learning::trained_tensors(network);
  weights.at("arc_weights").zero_()[-1][-1] = 2;
  weights.at("coefficients.weights").copy_(torch::tensor({{0.5, 0.25}, {0.0, -0.5}}));
  const Example example{.units = {{{}, std::nullopt, "root"}, {{}, 0, "cause"}}};
  const Input input{&example, torch::zeros({2, 1}), {1, 2}};
  const std::vector<Arc> arcs = network.parse({&input, 1}, false).front();

  // With the biases 1 and 0.5, unit 0 scores 2 * 2 as the root and 2 * 1 under unit 1; unit 1, 2 * 1.5 and 2
  // * 1.75.
  EXPECT_EQ(arcs[0].head, std::nullopt);
  EXPECT_NEAR(arcs[0].probability, 1 / (1 + std::exp(2 - 4)), 1e-5);
  EXPECT_EQ(arcs[1].head, 0);
  EXPECT_NEAR(arcs[1].probability, 1 / (1 + std::exp(3 - 3.5)), 1e-5);
}

TEST(Training, ResumesToTheSameWeights) {
  const tests::Scratch scratch;
  const auto recipe = learning::Recipe::load("dbap", {"training.epochs=4"});
  const Example example{.units = {{{}, std::nullopt, "root"}, {{}, 0, "cause"}},
                        .gold = {{}, {0, Label::attack}}};
  const std::vector<Input> inputs = {{&example, torch::tensor({{1.0}, {-1.0}}), {1, 2}}};
  std::vector<std::string> log;
  const auto train = [&](const std::string& checkpoint, std::size_t stop_after) {
    Network network(recipe, 1, 2, {});
    TrainingRun run;
    run.training = {&example};
    run.checkpoint = scratch.path(checkpoint);
    run.options.on_notice = [&](const std::string& line) {
      log.push_back(line);
      if (log.size() == stop_after) throw std::runtime_error("interrupted");
    };
    log.clear();
    fit_network(network, recipe, run, inputs, {});
    return learning::to_vector(learning::trained_tensors(network).at("arc_weights"));
  };
  const std::vector<float> straight = train("straight", 0);
  EXPECT_THROW(train("broken", 2), std::runtime_error);
  EXPECT_EQ(train("broken", 0), straight);
  EXPECT_THAT(log, testing::ElementsAre("dbap: resuming after epoch 2", testing::_, testing::_));
}

}  // namespace
}  // namespace argmine::trees::dbap
