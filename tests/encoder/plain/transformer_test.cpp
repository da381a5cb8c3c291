#include "encoder/plain/transformer.h"

#include "../references.h"
#include "encoder/encoder.h"
#include "encoder/plain/plain_network.h"

namespace argmine::encoder {
namespace {

using namespace tests;
using testing::HasSubstr;

std::vector<std::string> devices() {
  if (torch::cuda::is_available()) return {"cpu", "cuda"};
  return {"cpu"};
}

// Any smooth function of the real tokens' last states would do.
torch::Tensor loss(const Transformer& transformer, const std::string& model) {
  const TokenBatch batch = transformer.pad(sample_sequences(model));
  return transformer.forward(batch).back().index({batch.real}).sin().mean();
}

std::vector<std::string> names_with_gradients(const Transformer& transformer) {
  std::vector<std::string> names;
  for (const auto& parameter : transformer.named_parameters()) {
    EXPECT_EQ(parameter->grad().defined(), parameter->requires_grad()) << parameter.key();
    if (parameter->grad().defined()) names.push_back(parameter.key());
  }
  return names;
}

TEST(PlainNetwork, MatchesTransformersInBothPrecisions) {
  for (const std::string& device : devices()) {
    for (const std::string& model : tiny_models) {
      for (const Precision precision : {Precision::float32, Precision::bfloat16}) {
        expect_reference_states(*open_plain_network(Checkpoint(data_path(model)),
                                                    {.device = device, .precision = precision}, {0, 1, 2}),
                                model);
      }
    }
  }
}

TEST(Transformer, WholeTuningGivesEveryWeightItsTrueGradient) {
  for (const char* model : {"bert", "deberta-v2"}) {
    torch::manual_seed(1);
    Transformer transformer(Checkpoint(data_path(model)), -1, {.kind = Tuning::Kind::whole});
    transformer.to(torch::kFloat64);
    transformer.eval();
    loss(transformer, model).backward();
    const torch::NoGradGuard no_gradients;
    for (auto& parameter : transformer.named_parameters()) {
      const torch::Tensor step = 1e-6 * torch::randn_like(parameter.value());
      parameter->add_(step);
      const auto above = loss(transformer, model).item<double>();
      parameter->sub_(2 * step);
      const auto below = loss(transformer, model).item<double>();
      parameter->add_(step);
      EXPECT_NEAR((parameter->grad() * step).sum().item<double>(), (above - below) / 2, 1e-12)
          << model << " " << parameter.key();
    }
  }
}

TEST(Transformer, LoraStartsAsThePretrainedModelAndTrainsOnlyItsAdapters) {
  for (const std::string& device : devices()) {
    const Checkpoint checkpoint(data_path("deberta-v2"));
    Transformer frozen(checkpoint, -1),
        tuned(checkpoint, -1, {.kind = Tuning::Kind::lora, .first_layer = 2, .rank = 2});
    frozen.eval();
    tuned.eval();
    tuned.to(torch::Device(device));
    const torch::Tensor start = loss(frozen, "deberta-v2");
    EXPECT_FALSE(start.requires_grad());
    EXPECT_NEAR(loss(tuned, "deberta-v2").item<float>(), start.item<float>(), 1e-5);
    torch::optim::Adam optimizer(tuned.parameters(), 1e-2);
    for (int step = 0; step < 10; ++step) {
      optimizer.zero_grad();
      loss(tuned, "deberta-v2").backward();
      optimizer.step();
    }
    EXPECT_LT(loss(tuned, "deberta-v2").item<float>(), start.item<float>() - 0.02);
    EXPECT_THAT(names_with_gradients(tuned),
                testing::ElementsAre("layer2.query.lora_a", "layer2.query.lora_b", "layer2.value.lora_a",
                                     "layer2.value.lora_b"));
  }
}

TEST(Transformer, TunesOnlyTheTopLayersAndDropsOutOnlyInTraining) {
  Transformer transformer(Checkpoint(data_path("bert")), -1, {.kind = Tuning::Kind::whole, .first_layer = 2});
  loss(transformer, "bert").backward();
  EXPECT_THAT(names_with_gradients(transformer),
              testing::AllOf(testing::SizeIs(16), testing::Each(testing::StartsWith("layer2."))));
  EXPECT_FALSE(loss(transformer, "bert").equal(loss(transformer, "bert")));
  transformer.eval();
  EXPECT_TRUE(loss(transformer, "bert").equal(loss(transformer, "bert")));
}

TEST(OpenEncoder, TakesAFolderOnEveryDevice) {
  const Scratch scratch;
  setenv("XDG_CACHE_HOME", scratch.path().c_str(), 1);
  const std::vector<std::string> texts = sample_texts();
  const EncoderName name{data_path("xlm-roberta")};
  const std::vector<Encoding> expected =
      open_encoder(name, {.precision = Precision::float32}, {-1})->encode(texts);
  for (const std::string& device : devices()) {
    const auto cached =
        open_encoder(name, {.device = device, .precision = Precision::float32}, {2}, Cache::on);
    EXPECT_EQ(cached->width(), 36);
    EXPECT_EQ(cached->name().name, fs::canonical(name.name));
    EXPECT_LT(largest_difference(cached->encode(texts)[0].states[0], expected[0].states[0]), 5e-3);
    EXPECT_EQ(fs::remove_all(scratch.path("argmine/encodings")), 2);
  }
  unsetenv("XDG_CACHE_HOME");
}

TEST(OpenEncoder, RefusesADeviceThatItCannotUse) {
  const auto refusal_of = [](const Options& options) {
    return refusal([&] { open_encoder({data_path("bert")}, options, {1}); });
  };
  EXPECT_THAT(refusal_of({.device = "tpu"}), HasSubstr("'tpu' is not cpu, cuda or cuda:N"));
  EXPECT_THAT(refusal_of({.device = "cuda:99"}), HasSubstr("'cuda:99' is not available"));
  EXPECT_THAT(refusal_of({.device = "cuda", .precision = Precision::int8}),
              HasSubstr("int8 is only for the CPU"));
}

}  // namespace
}  // namespace argmine::encoder
