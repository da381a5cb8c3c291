#include "encoder/fast/fast_network.h"
#include "encoder/fast/layer.h"
#include "references.h"
#include "support/parallel.h"
#include "support/random.h"

namespace argmine::encoder {
namespace {

using namespace tests;
using testing::HasSubstr;

constexpr std::array precisions = {Precision::float32, Precision::bfloat16, Precision::int8};

std::unique_ptr<Network> open(const fs::path& folder, const Options& options = {},
                              std::vector<int> layers = {0, 1, 2}) {
  return open_fast_network(Checkpoint(folder), options, std::move(layers));
}

// A copy of the tiny BERT whose arrays have been changed.
std::string with_arrays(const Scratch& scratch, const std::function<void(formats::StoredArrays&)>& change) {
  const std::string folder = patched_model(scratch, "bert", "config.json", "{}");
  const formats::SafetensorsFile file(data_path("bert/model.safetensors"));
  formats::StoredArrays arrays = file.arrays();
  change(arrays);
  formats::write_safetensors(folder + "/model.safetensors", arrays);
  return folder;
}

TEST(FastNetwork, MatchesTransformersInEveryPrecision) {
  for (const std::string& model : tiny_models) {
    for (const Precision precision : precisions) {
      const auto network = open(data_path(model), {.precision = precision});
      EXPECT_EQ(network->precision(), precision);
      expect_reference_states(*network, model);
      const double error =
          largest_difference(network->run(sample_sequences(model))[2][2], expected_states(model, 2)[2]);
      EXPECT_EQ(error > 1e-3, precision != Precision::float32)
          << "the lower precisions must really be in use";
    }
  }
  EXPECT_NE(open(data_path("bert"))->precision(), Precision::automatic);
}

TEST(FastNetwork, AResultDependsOnNeitherTheBatchNorTheThreads) {
  Random random({1});
  std::vector<Sequence> sequences(70);
  for (Sequence& sequence : sequences) {
    sequence.ids.resize(1 + random.below(48));
    for (int& id : sequence.ids) id = static_cast<int>(random.below(100));
  }
  for (const char* model : {"bert", "deberta-v2"}) {
    for (const Precision precision : precisions) {
      const auto one = open(data_path(model), {.threads = 1, .precision = precision});
      const auto three = open(data_path(model), {.threads = 3, .precision = precision});
      const std::vector<States> together = one->run(sequences);
      EXPECT_TRUE(three->run(sequences) == together);
      const std::vector<States> few = three->run(std::span(sequences).first(9));
      EXPECT_TRUE(std::equal(few.begin(), few.end(), together.begin()));
      parallel_for(sequences.size(), 2,
                   [&](std::size_t i) { EXPECT_TRUE(three->run({&sequences[i], 1})[0] == together[i]); });
    }
  }
}

TEST(FastNetwork, ReturnsLayersInTheOrderAskedAndNeedsNoneAboveThem) {
  const std::vector<Sequence> sequences = sample_sequences("bert");
  const States all = open(data_path("bert"))->run(sequences)[1];
  EXPECT_EQ(open(data_path("bert"), {}, {-1, 0, 2})->run(sequences)[1], (States{all[2], all[0], all[2]}));

  const Scratch scratch;
  const std::string folder =
      with_arrays(scratch, [](auto& arrays) { arrays.erase("bert.encoder.layer.1.output.dense.weight"); });
  EXPECT_EQ(open(folder, {}, {1})->run(sequences)[1], States{all[1]});
  EXPECT_THAT(refusal([&] { open(folder); }),
              HasSubstr("'bert.encoder.layer.1.output.dense.weight' is missing"));
  EXPECT_THAT(refusal([&] { open(folder, {}, {3}); }), HasSubstr("no layer 3"));
}

TEST(FastNetwork, KeepsSharpAttentionInFloat32) {
  const Checkpoint original(data_path("bert"));
  std::vector<float> sharper = original.layer(0).query.weight.read();
  for (float& weight : sharper) weight *= 100;
  const Scratch scratch;
  const std::string folder = with_arrays(scratch, [&](auto& arrays) {
    arrays.at("bert.encoder.layer.0.attention.self.query.weight").bytes = {
        reinterpret_cast<const char*>(sharper.data()), 4 * sharper.size()};
  });
  const auto spread = [](const Checkpoint& model) {
    return score_spread(model.layer(0), model.embeddings().norm, model.architecture());
  };
  EXPECT_NEAR(spread(Checkpoint(folder)) / spread(original), 100, 0.01);
  const auto first_layer = [&](Precision precision) {
    return open(folder, {.precision = precision}, {1})->run(sample_sequences("bert"))[2][0];
  };
  EXPECT_GT(cosine(first_layer(Precision::int8), first_layer(Precision::float32)), 0.9995);
}

TEST(FastNetwork, RefusesBadSequences) {
  const auto network = open(data_path("bert"));
  const auto refusal_of = [&](const Sequence& sequence) {
    return refusal([&] { network->run({&sequence, 1}); });
  };
  EXPECT_THAT(refusal_of({}), HasSubstr("1 to 48 tokens"));
  EXPECT_THAT(refusal_of({std::vector<int>(49)}), HasSubstr("not 49"));
  EXPECT_THAT(refusal_of({{1, 9999}}), HasSubstr("token id 9999"));
  EXPECT_THAT(refusal_of({{1, 2}, {0, 2}}), HasSubstr("segment id 2"));
  EXPECT_THAT(refusal_of({{1, 2}, {0}}), HasSubstr("1 segment ids"));
  EXPECT_TRUE(network->run({}).empty());
}

TEST(Checkpoint, RefusesWhatItDoesNotSupportByName) {
  const Scratch scratch;
  for (const auto& [model, patch, cause] : std::vector<std::array<std::string, 3>>{
           {"bert", R"({"model_type": "gpt2"})", "config.json: the model type 'gpt2' is not supported"},
           {"bert", R"({"hidden_act": "relu"})", R"(hidden_act = "relu")"},
           {"bert", R"({"position_embedding_type": "relative_key"})", "relative_key"},
           {"bert", R"({"hidden_size": "wide"})", "'hidden_size' must be a whole number"},
           {"bert", R"({"num_attention_heads": 5})", "not a multiple"},
           {"bert", R"({"intermediate_size": 71})",
            "has the shape [70, 36], but config.json implies [71, 36]"},
           {"deberta-v2", R"({"conv_kernel_size": 3})", "conv_kernel_size = 3"},
           {"deberta-v2", R"({"pos_att_type": ["c2p"]})", "pos_att_type"}}) {
    const std::string folder = patched_model(scratch, model, "config.json", patch);
    EXPECT_THAT(refusal([&] { open(folder); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace argmine::encoder
