#include <fmt/format.h>

#include "helpers.h"
#include "support/json.h"

namespace argmine {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

// Every text has the same three units, in which the claim is the first or the last. Only the discourse tree
// in `rs3/` tells which, so a parser that is right throughout has used it.
class Corpus : public testing::Test {
 protected:
  Corpus() {
    std::string records;
    for (int number = 0; number < 20; ++number) {
      const int claim = number % 2 * 2;
      Json units = Json::array();
      std::string segments;
      for (int unit = 0; unit < 3; ++unit) {
        const std::string text = unit == 1 ? "But it is wet." : "We should swim.";
        units.push_back({{"text", text},
                         {"head", unit == claim ? Json() : Json(claim)},
                         {"function", unit == claim ? "claim"
                                      : unit == 1   ? "attack"
                                                    : "support"}});
        segments += fmt::format("<segment id='s{}' {}>{}</segment>", unit,
                                unit == claim ? ""
                                              : fmt::format("parent='s{}' relname='{}'", claim,
                                                            unit == 1 ? "contrast" : "evidence"),
                                text);
      }
      records += Json{{"id", fmt::format("t{}", number)}, {"units", units}}.dump() + "\n";
      scratch.write(fmt::format("rs3/t{}.rs3", number), "<rst><body>" + segments + "</body></rst>");
    }
    data = scratch.write("corpus.jsonl", records);
  }

  tests::Outcome run(const Words& arguments, std::string_view input = "") const {
    return tests::run_argmine(arguments, input, {"XDG_CACHE_HOME=" + scratch.path("cache")});
  }

  tests::Outcome job(Words arguments, const Words& settings = {}) const {
    arguments.insert(arguments.end(), {"--data", data, "--encoder", "tests/encoder/data/deberta-v2"});
    Words all = {"encoder.layers=[1]", "discourse.model=lite", "discourse.trees=" + scratch.path("rs3"),
                 "training.batch=4",   "crossval.folds=3",     "training.validation=0"};
    all.insert(all.end(), settings.begin(), settings.end());
    for (const std::string& setting : all) arguments.insert(arguments.end(), {"--set", setting});
    return run(arguments);
  }

  static Json json_of(const tests::Outcome& outcome) {
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return parse_json(outcome.out);
  }

  static void expect_refusal(const tests::Outcome& outcome, const std::string& message) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }

  tests::Scratch scratch;
  std::string data;
};

TEST_F(Corpus, DiscourseDecidesWhatTheWordsCannot) {
  const std::string bap = scratch.path("bap.json");
  const std::string dbap = scratch.path("dbap.json");
  ASSERT_EQ(job({"crossval", "bap", "-o", bap}).status, 0);
  ASSERT_EQ(job({"crossval", "dbap", "-o", dbap, "--threads", "2"}).status, 0);
  EXPECT_EQ(job({"crossval", "dbap", "--format", "json", "--threads", "1"}).out, read_bytes(dbap));

  const Json comparison = json_of(run({"compare", bap, dbap, "--format", "json"}));
  EXPECT_LT(comparison["las"]["first"], 80);
  EXPECT_EQ(comparison["las"]["second"], 100);
  EXPECT_THAT(run({"compare", bap, bap}).out, HasSubstr("+0.00     0.00  1.0000"));
  EXPECT_THAT(run({"coefficients", dbap}).out, HasSubstr(">contrast</text>"));
  expect_refusal(run({"coefficients", bap}), "no discourse coefficients");

  ASSERT_EQ(job({"crossval", "bap", "-o", bap}, {"seed=2", "training.epochs=1"}).status, 0);
  expect_refusal(run({"compare", bap, dbap}), "their folds hold different texts");
}

TEST_F(Corpus, EachKindOfCoefficientLearns) {
  for (const std::string kind : {"adjacency", "relations"})
    EXPECT_EQ(json_of(job({"crossval", "dbap", "--format", "json"}, {"coefficients.kind=" + kind}))["uas"],
              100)
        << kind;
  expect_refusal(job({"crossval", "dbap"}, {"coefficients.kind=some"}), "must be one of none, adjacency");
  expect_refusal(job({"crossval", "dbap"}, {"discourse.trees=gold"}), "has no folder multilayer/rst");
}

TEST_F(Corpus, TrainedModelsReadRawText) {
  const std::vector<std::pair<std::string, Words>> variants = {
      {"dbap", {}},
      {"dbap", {"data.end_to_end=true", "encoder.pooling=mean"}},
      {"dbap-lora", {"encoder.first_tuned_layer=1", "training.epochs=8", "training.learning_rate=0.01"}},
      {"dbap-paper", {"training.epochs=20", "training.learning_rate=0.002", "encoder.learning_rate=0.003"}}};
  for (auto [recipe, settings] : variants) {
    settings.emplace_back("discourse.trees=own");
    const std::string model = scratch.path("model");
    const tests::Outcome trained = job({"train", recipe, "-o", model}, settings);
    ASSERT_EQ(trained.status, 0) << trained.err;
    EXPECT_FALSE(fs::exists(model + "/argmine-checkpoints"));
    const Json tree = json_of(run({"tree", "-", "--model", model, "--format", "json"},
                                  "We should swim. But it is wet. We should swim."));
    ASSERT_EQ(tree["units"].size(), 3) << recipe;
    EXPECT_EQ(tree["units"][1]["function"], "attack") << recipe;
    EXPECT_EQ(tree["units"][1]["role"], "opp") << recipe;
  }
  EXPECT_EQ(
      json_of(run({"evaluate", "tree", data, "--model", scratch.path("model"), "--format", "json"}))["ro"],
      100);
}

TEST_F(Corpus, AMissingDiscourseModelIsRefusedBeforeTraining) {
  expect_refusal(job({"train", "dbap", "-o", scratch.path("model")}, {"discourse.model=litte"}),
                 "discourse.model: litte: no such model");
}

TEST_F(Corpus, TooManyUnitsAreRefusedBeforeAnyIsEncoded) {
  Json units = Json::array({{{"text", "Swim."}, {"head", nullptr}, {"function", "claim"}}});
  while (units.size() <= 3000) units.push_back({{"text", "Do."}, {"head", 0}, {"function", "support"}});
  data = scratch.write("long.jsonl", Json{{"id", "long"}, {"units", units}}.dump() + "\n");
  expect_refusal(job({"train", "bap", "-o", scratch.path("model")}), "long: the text has 3001 units");
  EXPECT_FALSE(fs::exists(scratch.path("cache")));
}

TEST_F(Corpus, ParaphrasesKeepTheStructureAndJoinTraining) {
  const std::string more = scratch.path("more.jsonl");
  const tests::Outcome made = run({"paraphrase", data, "--through", "sed s/swim/dip/", "--through",
                                   "sed 's/dip/go and bathe/'", "-o", more});
  ASSERT_EQ(made.status, 0) << made.err;
  const std::string records = read_bytes(more);
  const Json first = parse_json(records.substr(0, records.find('\n')));
  EXPECT_EQ(first["text"], "We should go and bathe. But it is wet. We should go and bathe.");
  EXPECT_EQ(first["units"][1]["function"], "attack");
  EXPECT_THAT(run({"paraphrase", data, "--through", "cat", "--reference", data}).err,
              HasSubstr("BLEU 100.00"));

  const Words train = {"train", "dbap", "--data", more, "-o", scratch.path("model")};
  const tests::Outcome trained = job(train, {"data.paraphrases=true", "training.validation=0.25"});
  EXPECT_THAT(trained.out, testing::ContainsRegex("training_texts +30\nvalidation_texts +5\n"));
  EXPECT_THAT(trained.err, HasSubstr("our parser reads it and 19 more"));
  EXPECT_THAT(job(train).err, HasSubstr("left out 20 paraphrases"));
  expect_refusal(job({"crossval", "dbap"}, {"data.paraphrases=true"}), "the data has no paraphrases");
  EXPECT_EQ(json_of(run({"agreement", "--data", data, more, "--model", "lite", "--format", "json"}))["texts"],
            20);
}

TEST_F(Corpus, AFailedTranslationLosesNothing) {
  const std::string kept = scratch.write("kept.jsonl", "earlier work");
  expect_refusal(run({"paraphrase", data, "--through", "exit 3", "-o", kept}), "exit status 3");
  expect_refusal(run({"paraphrase", data, "--through", "sed 1d", "-o", kept}), "got 60 and gave 59");
  expect_refusal(run({"paraphrase", data, "--through", "sed 2s/.*//", "-o", kept}), "blank line for line 2");
  EXPECT_EQ(read_bytes(kept), "earlier work");
}

TEST_F(Corpus, AgreementPairsTreesByName) {
  const std::string folder = scratch.path("rs3");
  const Json same = json_of(run({"agreement", folder, folder, "--data", data, "--format", "json"}));
  EXPECT_EQ(same["texts"], 20);
  EXPECT_EQ(same["average"], 1);
  const Json mirrored =
      json_of(run({"agreement", folder + "/t0.rs3", folder + "/t1.rs3", "--format", "json"}));
  EXPECT_LT(mirrored["nuclearity"], 0);
  const std::string one = scratch.write("one.rs3", "<rst><body><segment id='1'>Swim.</segment></body></rst>");
  expect_refusal(run({"agreement", folder + "/t0.rs3", one}), "one tree has 3 units and the other 1");
}

TEST_F(Corpus, TheEvidenceGraphLearnsFromTheWords) {
  const Json scores = json_of(run({"crossval", "evidence-graph", "--data", data, "--encoder",
                                   "tests/encoder/data/deberta-v2", "--format", "json"}));
  EXPECT_EQ(scores["ro"], 100);
  EXPECT_LT(scores["uas"], 80);
  expect_refusal(run({"train", "evidence-graph", "--data", data, "-o", scratch.path("model")}),
                 "makes no model folder");
}

}  // namespace
}  // namespace argmine
