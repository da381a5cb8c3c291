// `argmine probe`, on the tiny random encoders. bench/probe/reference.py stored what transformers makes of
// them.
#include "encoder/checkpoint.h"
#include "encoder/fast/fast_network.h"
#include "helpers.h"
#include "support/json.h"

namespace argmine {
namespace {

using testing::HasSubstr;
using testing::Not;
using tests::Outcome;

class Probe : public testing::Test {
 protected:
  Outcome run(const std::string& first, const std::string& second, std::vector<std::string> words = {},
              const std::string& model = "bert") const {
    words.insert(words.begin(), {"probe", first, second, "--encoder", "tests/encoder/data/" + model});
    return tests::run_argmine(words, "", {"XDG_CACHE_HOME=" + scratch.path("cache")});
  }

  static std::vector<double> distances(const Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    const Json result = parse_json(outcome.out);
    std::vector<double> values;
    for (const Json& row : result.at("distances")) values.insert(values.end(), row.begin(), row.end());
    return values;
  }

  tests::Scratch scratch;
  Json expected = parse_json(read_bytes("tests/papers/pigeon/data/distances.json"));
  std::string a = expected.at("a"), b = expected.at("b");
};

TEST_F(Probe, MatchesTransformersInFloat32ByDefault) {
  for (const std::string model : {"bert", "roberta", "deberta-v2"}) {
    EXPECT_THAT(distances(run(a, b, {"--format", "json"}, model)),
                testing::Pointwise(testing::DoubleNear(1e-3), expected.at(model).get<std::vector<double>>()))
        << model;
  }
  EXPECT_NE(distances(run(a, b, {"--format", "json", "--precision", "int8"})),
            distances(run(a, b, {"--format", "json"})));
}

TEST_F(Probe, GoesOnFromTheSentencePairsThatItHasDone) {
  const std::string file = scratch.write("b.txt", b + " The data hold.");
  const Outcome first = run(a, file, {"--format", "json"});
  EXPECT_EQ(parse_json(first.out).at("words").dump(),
            R"([["loss","convex"],["added","proof","thank","data","hold"]])");
  EXPECT_NEAR(distances(first).at(5), expected.at("bert").at(3).get<double>(), 1e-3);
  const fs::path cache = files_under(scratch.path("cache"), {".bin"}).at(0);
  const std::size_t size = fs::file_size(cache);
  fs::resize_file(cache, size - 3);  // as if it had been killed while writing the second pair
  EXPECT_EQ(run(a, file, {"--format", "json"}).out, first.out);
  EXPECT_EQ(fs::file_size(cache), size);
}

TEST_F(Probe, FastMethodRanksTheSameWordFirstAndPicturesKeepTextAsText) {
  const std::vector<double> fast =
      distances(run("loss data", "loss weak", {"--method", "fast", "--format", "json"}));
  EXPECT_EQ(std::ranges::max(fast), fast.at(0));
  EXPECT_THAT(run(a, b).out, testing::ContainsRegex("added +proof +thank\nloss +\\*?[0-9]\\.[0-9]{2}"));
  const std::string picture = scratch.path("probe.svg");
  ASSERT_EQ(run("The <b>loss</b> & data. Weak proof.", b, {"--method", "fast", "-o", picture}).status, 0);
  EXPECT_THAT(read_bytes(picture), testing::AllOf(HasSubstr(">Sentences<"), HasSubstr(">Words<"),
                                                  HasSubstr("&lt;b&gt;loss"), Not(HasSubstr("<b>"))));
}

TEST_F(Probe, RefusesWhatItCannotProbe) {
  std::string too_long;
  for (int i = 0; i < 50; ++i) too_long += "loss ";
  for (const auto& [text, message] :
       std::map<std::string, std::string>{{"reveiw.txt", "reveiw.txt: "},
                                          {"It is.", "the text A has no content word"},
                                          {too_long, "reads 48 at once"}}) {
    const Outcome outcome = run(text, b);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

TEST(KeptTokens, HaveTheStatesThatAWholePassGivesThem) {
  const std::vector<encoder::Sequence> sequences = {
      {{5, 6, 7}}, {{9, 8, 7, 6, 5, 6, 7, 8, 9, 10, 11, 12}}, {{7, 8}}, {{9, 5}}};
  const std::vector<Span> kept = {{0, 1}, {3, 11}, {1, 1}, {1, 2}};
  for (const std::string model : {"bert", "deberta-v2"}) {
    for (const Precision precision : {Precision::float32, Precision::int8}) {
      const auto network = encoder::open_fast_network(encoder::Checkpoint("tests/encoder/data/" + model),
                                                      {.precision = precision}, {1, 2});
      EXPECT_EQ(network->run_at(sequences, kept), network->Network::run_at(sequences, kept)) << model;
      EXPECT_THAT(tests::refusal([&] { network->run_at({sequences.data(), 1}, {&kept[1], 1}); }),
                  HasSubstr("are not in a sequence of 3"));
    }
  }
}

}  // namespace
}  // namespace argmine
