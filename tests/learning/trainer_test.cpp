#include "learning/torch/trainer.h"

#include "helpers.h"
#include "learning/model_folder.h"
#include "learning/torch/modules.h"

namespace argmine::learning {
namespace {

using testing::HasSubstr;
using tests::refusal;

const Schedule schedule{
    .epochs = 30, .batch = 3, .learning_rate = 0.2, .warmup = 0.1, .clip = 5, .averaging = 0.2, .seed = 1};

struct Interrupted : std::exception {};

// Fits y = 2x - 1 through noisy inputs, and returns the weight and the bias.
std::pair<float, float> fit_line(int threads, const fs::path& checkpoint = "", int stop_at = -1,
                                 std::uint64_t fingerprint = 0) {
  Random seed({0});
  Dense line(1, 1, seed);
  Lesson lesson{.checkpoint = checkpoint, .fingerprint = fingerprint};
  lesson.examples = [&](int epoch) {
    if (epoch == stop_at) throw Interrupted();
    return std::vector<std::size_t>{0, 1, 2, 3, 4, 5, 6};
  };
  lesson.loss = [&](std::size_t example, Random& random) {
    const double x = static_cast<double>(example) / 3 - 1 + random.uniform() / 10;
    return (line(torch::full({1}, x)) - (2 * x - 1)).square().sum();
  };
  fit(line, lesson, schedule, {.threads = threads, .on_notice = [](const std::string&) {}});
  return {line.weight.item<float>(), line.bias.item<float>()};
}

TEST(Fit, LearnsTheSameOnAnyNumberOfThreads) {
  const auto [weight, bias] = fit_line(1);
  EXPECT_NEAR(weight, 2, 0.05);
  EXPECT_NEAR(bias, -1, 0.05);
  EXPECT_EQ(fit_line(3), std::pair(weight, bias));
}

TEST(Fit, ResumesToTheSameWeights) {
  const tests::Scratch scratch;
  EXPECT_THROW(fit_line(1, scratch.path("c"), 26), Interrupted);
  EXPECT_THAT(refusal([&] { fit_line(1, scratch.path("c"), -1, 7); }),
              HasSubstr("another recipe or other data"));
  // It would stop at once if it started afresh.
  EXPECT_EQ(fit_line(1, scratch.path("c"), 0), fit_line(1));
}

TEST(BiLstm, EqualsLibtorchsForwardAndBackward) {
  Random random({1});
  const BiLstm ours(5, 3, random);
  torch::nn::LSTM theirs(torch::nn::LSTMOptions(5, 3).bidirectional(true).bias(false));
  const std::vector<torch::Tensor> weights = theirs->all_weights();
  for (std::int64_t direction = 0; direction < 2; ++direction) {
    weights[2 * direction].detach().copy_(ours.gates->weight.detach().chunk(2)[direction]);
    weights[2 * direction + 1].detach().copy_(ours.recurrent.detach()[direction].t());
  }
  const torch::Tensor input = uniform_weights({6, 5}, 2, random).requires_grad_();
  const torch::Tensor slope = uniform_weights({6, 6}, 1, random);
  const torch::Tensor output = ours(input, {2, 0, 4});
  const auto alone = [&](const torch::Tensor& part) {
    return std::get<0>(theirs(part.unsqueeze(1))).squeeze(1);
  };
  const torch::Tensor expected = torch::cat({alone(input.slice(0, 0, 2)), alone(input.slice(0, 2))});
  EXPECT_TRUE(output.allclose(expected, 1e-4, 1e-5));

  const auto gradients = torch::autograd::grad({output}, {input, ours.recurrent}, {slope});
  const auto wanted = torch::autograd::grad({expected}, {input, weights[1], weights[3]}, {slope});
  EXPECT_TRUE(gradients[0].allclose(wanted[0], 1e-4, 1e-5));
  EXPECT_TRUE(gradients[1].allclose(torch::stack({wanted[1].t(), wanted[2].t()}), 1e-4, 1e-5));
}

TEST(ModelFolder, OpensWhatWasSavedAndRefusesDamage) {
  const tests::Scratch scratch;
  const std::string folder = scratch.path("m");
  save_model(
      folder,
      {Recipe(Json{{"task", "pairs"}}), std::nullopt, {{"a", 1}}, {{"w", Weight::of(std::vector(4, 0.5F))}}},
      "card");
  EXPECT_EQ(stored_floats(load_model("pairs", folder).weights, "w"), std::vector(4, 0.5F));
  EXPECT_THAT(refusal([&] { load_model("tree", folder); }), HasSubstr("a model for `pairs`"));

  std::string bytes = read_bytes(folder + "/weights.safetensors");
  bytes.back() ^= 1;
  scratch.write("m/weights.safetensors", bytes);
  EXPECT_THAT(refusal([&] { load_model("pairs", folder); }), HasSubstr("weights.safetensors: damaged"));
  // As the first release wrote it.
  Json config = parse_json(read_bytes(folder + "/config.json"));
  config.erase("digest");
  scratch.write("m/config.json", config.dump());
  EXPECT_THAT(refusal([&] { load_model("pairs", folder); }), HasSubstr("weights.safetensors: damaged"));
  scratch.write("m/config.json", R"({"format": 2})");
  EXPECT_THAT(refusal([&] { load_model("pairs", folder); }), HasSubstr("upgrade argmine"));
}

}  // namespace
}  // namespace argmine::learning
