// From text to states, and the cache of them.
#include <atomic>

#include "encoder/cached_encoder.h"
#include "encoder/fast/fast_network.h"
#include "encoder/record_log.h"
#include "encoder/text_encoder.h"
#include "encoder/tokenizers/tokenizer.h"
#include "encoder/windows.h"
#include "references.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

const Options quiet{.on_notice = [](const std::string&) {}};

using namespace tests;

const std::vector<int> layers = {1, 2};

std::unique_ptr<Encoder> open(const std::string& folder, Precision precision = Precision::float32) {
  return open_text_encoder(fetch_encoder({folder}, {}), {.precision = precision}, layers, open_fast_network);
}

TEST(Windows, KeepEachTokenOnceWithContextOnBothSides) {
  for (const std::size_t capacity : {1, 6, 46, 510}) {
    for (std::size_t tokens = 0; tokens < 1300; ++tokens) {
      std::size_t done = 0;
      for (const auto& [read, kept] : plan_windows(tokens, capacity)) {
        ASSERT_TRUE(read.size() <= capacity && read.end <= tokens && kept.start == done && kept.end > done);
        ASSERT_GE(kept.start, read.start + (done == 0 ? 0 : capacity / 8));
        ASSERT_LE(kept.end + (kept.end == tokens ? 0 : capacity / 8), read.end);
        done = kept.end;
      }
      ASSERT_EQ(done, tokens);
    }
  }
  EXPECT_EQ(plan_windows(510, 510).size(), 1);
  EXPECT_EQ(plan_windows(893, 510).size(), 2);
}

TEST(Encoder, GivesEveryTokenTheStateFromItsWindow) {
  std::vector<std::string> texts = sample_texts();
  texts.push_back(std::accumulate(texts.begin(), texts.end(), std::string()));
  for (const std::string& model : tiny_models) {
    const auto encoder = open(data_path(model));
    const Tokenizer tokenizer(data_path(model));
    const auto network =
        open_fast_network(Checkpoint(data_path(model)), {.precision = Precision::float32}, {2});
    const std::vector<Encoding> encodings = encoder->encode(texts);
    std::size_t most_windows = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const Tokens tokens = tokenizer.tokenize(texts[i]);
      const std::vector<Window> windows = plan_windows(tokens.ids.size(), 46);
      std::vector<float> expected;
      for (const auto& [read, kept] : windows) {
        const Sequence sequence = tokenizer.frame(std::span(tokens.ids).subspan(read.start, read.size()));
        const std::vector<float> states = network->run({&sequence, 1})[0][0];
        const float* first = &states[(1 + kept.start - read.start) * encoder->width()];
        expected.insert(expected.end(), first, first + kept.size() * encoder->width());
      }
      EXPECT_EQ(encodings[i].tokens, tokens.spans);
      ASSERT_EQ(encodings[i].states.size(), 2);
      EXPECT_TRUE(encodings[i].states[1] == expected) << model << ": " << texts[i];
      most_windows = std::max(most_windows, windows.size());
    }
    EXPECT_GT(most_windows, 2) << model;
  }
}

TEST(Encoder, RefusesATokenizerFromAnotherModel) {
  const Scratch scratch;
  const std::string folder =
      patched_model(scratch, "bert", "tokenizer.json", R"({"model": {"vocab": {"extra": 5000}}})");
  EXPECT_THAT(refusal([&] { open(folder); }), testing::HasSubstr("tokenizer.json does not fit"));
}

class CountingEncoder final : public Encoder {
 public:
  CountingEncoder(std::unique_ptr<Encoder> encoder, std::atomic<std::size_t>& count)
      : encoder_(std::move(encoder)), count_(count) {}

  std::vector<Encoding> encode(std::span<const std::string> texts) const override {
    count_ += texts.size();
    return encoder_->encode(texts);
  }
  int width() const override { return encoder_->width(); }
  EncoderName name() const override { return encoder_->name(); }
  Precision precision() const override { return encoder_->precision(); }

 private:
  std::unique_ptr<Encoder> encoder_;
  std::atomic<std::size_t>& count_;
};

class Cache : public testing::Test {
 protected:
  // As a new process would.
  std::vector<Encoding> encode(const std::vector<std::string>& texts,
                               Precision precision = Precision::float32) {
    computed = 0;
    auto counting = std::make_unique<CountingEncoder>(open(folder, precision), computed);
    return with_cache(std::move(counting), fetch_encoder({folder}, {}), layers, scratch.path("cache"), quiet)
        ->encode(texts);
  }

  Scratch scratch;
  std::string folder = patched_model(scratch, "bert", "config.json", "{}");
  std::atomic<std::size_t> computed = 0;
};

TEST_F(Cache, GivesTheSameWarmAsColdAndComputesOnlyWhatIsNew) {
  std::vector<std::string> texts = sample_texts();
  const std::vector<Encoding> exact = open(folder)->encode(texts), cold = encode(texts);
  EXPECT_EQ(computed, texts.size());
  texts.insert(texts.begin(), "a new text");
  const std::vector<Encoding> warm = encode(texts);
  EXPECT_EQ(computed, 1);
  for (std::size_t i = 0; i < cold.size(); ++i) {
    EXPECT_EQ(warm[i + 1].tokens, exact[i].tokens);
    EXPECT_TRUE(warm[i + 1].states == cold[i].states);
    EXPECT_LT(largest_difference(cold[i].states[1], exact[i].states[1]), 5e-3);
  }
}

TEST_F(Cache, IsKeyedByPrecisionAndByTheEncodersFiles) {
  encode({"a text"});
  encode({"a text"}, Precision::int8);
  EXPECT_EQ(computed, 1);
  encode({"a text"});
  EXPECT_EQ(computed, 0);
  patched_model(scratch, "roberta", "config.json", "{}");
  encode({"a text"});
  EXPECT_EQ(computed, 1);
}

TEST(RecordLog, SurvivesAKillOrAFlippedBitAtEveryByte) {
  const Scratch scratch;
  const std::map<std::string, std::string> records = {{"a", "first"}, {"b", ""}, {"c", "third"}};
  for (const auto& [key, value] : records) RecordLog(scratch.path("whole"), quiet).add(key, value);
  const std::string whole = read_bytes(scratch.path("whole"));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& bytes : {whole.substr(0, i), flipped}) {
      RecordLog log(scratch.write("damaged", bytes), quiet);
      int lost = 0;
      for (const auto& [key, value] : records) {
        const auto found = log.find(key);
        ASSERT_EQ(found.value_or(value), value);
        if (!found) log.add(key, value);
        lost += found ? 0 : 1;
      }
      ASSERT_GT(lost, 0);
      for (const auto& [key, value] : records)
        ASSERT_EQ(RecordLog(scratch.path("damaged"), quiet).find(key), value);
    }
  }
}

TEST(RecordLog, TakesSeveralWritersAtOnce) {
  const Scratch scratch;
  std::array<RecordLog, 2> logs = {RecordLog(scratch.path("log"), quiet),
                                   RecordLog(scratch.path("log"), quiet)};
  parallel_for(400, 4, [&](std::size_t i) { logs[i % 2].add(std::to_string(i), std::string(i, 'x')); });
  for (std::size_t i = 0; i < 400; ++i)
    ASSERT_EQ(logs[(i + 1) % 2].find(std::to_string(i)), std::string(i, 'x'));
}

}  // namespace
}  // namespace argmine::encoder
