// PIGEON and its baselines, trained on a few made-up documents and a tiny random encoder.
#include <fmt/format.h>

#include <cstdlib>

#include "helpers.h"
#include "learning/registry.h"
#include "reviews/training/jobs.h"
#include "support/json.h"
#include "support/random.h"

namespace argmine {
namespace {

using testing::HasSubstr;
using tests::Outcome;
using Words = std::vector<std::string>;

// Each review has three points, one of two sentences, and its rebuttal answers two of them in some order.
std::string corpus() {
  std::string file;
  for (std::uint64_t d = 0; d < 3; ++d) {
    Words topics = {"loss", "data", "baselines", "section"};
    Random({d}).shuffle(topics);
    file += fmt::format("Thank you.\tO\tO\tReview\t{}\n", d);
    for (int k = 0; k < 3; ++k)
      file += fmt::format("<sep> Weak {0} {0}?\tB-Review\tB-{1}\tReview\t{2}\n", topics[k], k + 1, d);
    file += fmt::format("Not convex.\tI-Review\tI-3\tReview\t{0}\nThank you.\tO\tO\tReply\t{0}\n", d);
    for (const std::uint64_t k : {d % 3, (d + 2) % 3})
      file += fmt::format("<sep> Added {0} {0}.\tB-Reply\tB-{1}\tReply\t{2}\n", topics[k], k + 1, d);
    file += "\n";
  }
  return file;
}

class Tagging : public testing::Test {
 protected:
  Tagging() { setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1); }

  // Returns the stored weights.
  std::string train(const std::string& recipe, Words settings) const {
    settings.insert(settings.begin(),
                    {"network.width=32", "network.dropout=0", "network.input_dropout=0", "training.batch=1",
                     "training.learning_rate=0.01", "training.epochs=1"});
    learning::train(
        {.recipe = learning::Recipe::load(recipe, settings),
         .data = {data},
         .output = model,
         .options = {
             .threads = 1, .encoder = "tests/encoder/data/bert", .on_notice = [](const std::string&) {}}});
    return read_bytes(model + "/weights.safetensors");
  }

  // Trains, scores the saved model on its own training data, and tries it on the edge cases.
  void expect_fit(const std::string& recipe, const Words& settings) const {
    SCOPED_TRACE(recipe);
    train(recipe, settings);
    const Json scores =
        parse_json(tests::run_argmine({"evaluate", "pairs", data, "--model", model, "--format", "json"}).out);
    EXPECT_EQ(scores.at("am_f1"), 100);
    EXPECT_EQ(scores.at("ape_f1"), 100);
    const Outcome edges =
        tests::run_argmine({"pairs", "-", "--model", model, "--format", "json"},
                           R"({"review": "Thank you.\nWeak loss loss?\nWeak data data?", "rebuttal": ""})"
                           "\n"
                           R"({"review": ["", "?"], "rebuttal": ["", " "]})");
    ASSERT_EQ(edges.status, 0) << edges.err;
    const Json alone = parse_json(edges.out.substr(0, edges.out.find('\n')));
    EXPECT_EQ(alone.at("unanswered").size(), alone.at("review").at("arguments").size());
  }

  tests::Scratch scratch;
  std::string data = scratch.write("corpus.txt", corpus());
  std::string model = scratch.path("model");
};

TEST_F(Tagging, PigeonFitsAFewDocuments) { expect_fit("pigeon", {"training.epochs=100"}); }

TEST_F(Tagging, ThePapersSettingFitsThemWithTheExactProbeAndAFineTunedEncoder) {
  expect_fit("pigeon-paper", {"training.epochs=120", "pair_tagger.width=32", "graph.blocks=2",
                              "reading.line_break=>", "encoder.learning_rate=1e-3"});
  EXPECT_THAT(read_bytes(model + "/README.md"), HasSubstr("fine-tuned encoder"));
}

TEST_F(Tagging, EachBaselineFitsThem) {
  for (const std::string recipe : {"pl-h-lstm-crf", "mt-h-lstm-crf", "mlmc", "mgf", "mrc-ape"})
    expect_fit(recipe, {"training.epochs=100"});
  expect_fit("mrc-ape", {"training.epochs=100", "network.window=48"});
}

TEST_F(Tagging, EachAblationAndGraphSourceChangesWhatIsLearnt) {
  const std::string vectors = scratch.write("vectors.txt", "weak 1 0\nadded 1 1\nloss 0 1\ndata -1 0\n");
  std::map<std::string, Words> seen;
  for (const Words& settings :
       std::vector<Words>{{},
                          {"contrastive.lambda=0"},
                          {"contrastive.lambda=1"},
                          {"contrastive.mu=0.9"},
                          {"contrastive.mu=0.9", "contrastive.dropping=random"},
                          {"graph.intra=false"},
                          {"graph.inter=false"},
                          {"graph.intra=false", "graph.inter=false"},
                          {"graph.decomposition=false"},
                          {"graph.sigma=0.05"},
                          {"graph.tau=0"},
                          {"graph.source=exact-probe"},
                          {"graph.source=exact-probe", "graph.within_tau=true", "graph.tau=1"},
                          {"graph.source=sentence-embeddings"},
                          {"graph.source=word-vectors", "graph.path=" + vectors},
                          {"graph.encoder=tests/encoder/data/roberta", "graph.source=exact-probe"}}) {
    const auto [entry, fresh] = seen.emplace(train("pigeon", settings), settings);
    EXPECT_TRUE(fresh) << testing::PrintToString(settings) << " equals "
                       << testing::PrintToString(entry->second);
  }
  // Now from a warm cache.
  EXPECT_TRUE(seen.at(train("pigeon", {})).empty());
}

TEST_F(Tagging, AProbeIsDistilledAndServesItsOwnEncoder) {
  const std::string probe = scratch.path("probe");
  const auto distil = [&](int epochs) {
    return learning::train(
        {.recipe = learning::Recipe::load(
             "probe", {"teacher.name=tests/encoder/data/roberta", "teacher.commit=", "encoder.layers=[0,1]",
                       "data.likeness_layer=1", "data.pairs=100", "data.dev_pairs=40", "training.batch=8",
                       fmt::format("training.epochs={}", epochs)}),
         .data = {data},
         .dev = {scratch.write(
             "dev.txt",
             "Weak data data?\tB-Review\tB-1\tReview\t9\nWeak loss loss?\tB-Review\tB-2\tReview\t9\n"
             "Added loss loss.\tB-Reply\tB-2\tReply\t9\nThank you.\tO\tO\tReply\t9\n")},
         .output = probe,
         .options = {
             .threads = 1, .encoder = "tests/encoder/data/bert", .on_notice = [](const std::string&) {}}});
  };
  EXPECT_GT(distil(30).at("spearman"), 50);
  EXPECT_NE(train("pigeon", {"graph.probe=" + probe}), train("pigeon", {}));
}

TEST_F(Tagging, RefusesSettingsThatMeanNothing) {
  for (const auto& [settings, message] : std::map<Words, std::string>{
           {{"model=dove"}, "the model 'dove' is not one of"},
           {{"graph.source=glove"}, "'graph.source' must be fast-probe"},
           {{"graph.source=wordnet"}, "needs the setting 'graph.path'"},
           {{"graph.source=word-vectors", "graph.path=missing.txt"}, "missing.txt: No such file"},
           {{"graph.decomposition=false", "graph.inter=false"}, "only where 'graph.decomposition' is true"},
           {{"encoder.tuning=whole", "training.batch=2"}, "needs training.batch=1"}}) {
    EXPECT_THAT(tests::refusal([&] { train("pigeon", settings); }), HasSubstr(message));
  }
}

}  // namespace
}  // namespace argmine
