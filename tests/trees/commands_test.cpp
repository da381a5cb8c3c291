#include <fmt/format.h>

#include <algorithm>

#include "helpers.h"
#include "support/json.h"

namespace argmine {
namespace {

using testing::HasSubstr;
using tests::run_argmine;
using tests::Scratch;

// Texts of one shape that the shipped models would get wrong: the claim is the plain sentence in the middle.
// "backs" is a label that only a map explains.
void write_brat_corpus(const Scratch& scratch, const std::string& folder,
                       const std::vector<std::string>& topics) {
  for (const std::string& topic : topics) {
    const std::vector<std::string> units = {"We should love " + topic + ".", "Here come the " + topic + ".",
                                            "Some " + topic + " are blue."};
    std::string text;
    std::string labels = "R1\tbacks Arg1:T0 Arg2:T1\nA1\tStance T2 Against\nR2\tcites Arg1:T2 Arg2:T0\n";
    for (std::size_t i = 0; i < units.size(); ++i) {
      labels += fmt::format("T{}\t{} {} {}\t{}\n", i, i == 1 ? "MajorClaim" : "Claim", text.size(),
                            text.size() + units[i].size(), units[i]);
      text += units[i] + " ";
    }
    scratch.write(fmt::format("{}/{}.txt", folder, topic), text);
    scratch.write(fmt::format("{}/{}.ann", folder, topic), labels);
  }
}

class BratCorpus : public testing::Test {
 protected:
  BratCorpus() {
    write_brat_corpus(scratch, "train",
                      {"boats", "kites", "trams", "owls", "plums", "hats", "bells", "moths"});
    write_brat_corpus(scratch, "test", {"lamps", "geese"});
  }

  tests::Outcome run_job(const std::string& verb, const std::string& recipe,
                         const std::vector<std::string>& more) {
    std::vector<std::string> arguments = {verb,     recipe,
                                          "--data", scratch.path("train"),
                                          "--set",  "data.labels=backs=support",
                                          "--set",  "training.penalty=0.5"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return run_argmine(arguments, "", {"XDG_CACHE_HOME=" + scratch.path("cache")});
  }

  double las_of(const std::string& model) {
    const auto scored = run_argmine({"evaluate", "tree", scratch.path("test"), "--model", model, "--labels",
                                     "backs=support", "--format", "json"},
                                    "", {"XDG_CACHE_HOME=" + scratch.path("cache")});
    EXPECT_EQ(scored.status, 0) << scored.err;
    return parse_json(scored.out)["las"];
  }

  Scratch scratch;
};

TEST_F(BratCorpus, TrainsAModelAndReportsWhatDoesNotFit) {
  const auto trained = run_job("train", "tree-lite", {"-o", scratch.path("model")});
  ASSERT_EQ(trained.status, 0) << trained.err;
  EXPECT_THAT(trained.err, HasSubstr("relations with the unmapped label 'cites': 8"));
  EXPECT_EQ(las_of(scratch.path("model")), 100);
}

TEST_F(BratCorpus, AdaptsAShippedModel) {
  EXPECT_LT(las_of("lite"), 50);
  ASSERT_EQ(run_job("train", "tree-lite", {"--from", "lite", "-o", scratch.path("model")}).status, 0);
  EXPECT_EQ(las_of(scratch.path("model")), 100);
}

TEST_F(BratCorpus, TrainsOnAnEncoder) {
  const auto trained = run_job("train", "tree-base",
                               {"--encoder", "tests/encoder/data/deberta-v2", "--set", "encoder.layers=[1]",
                                "--set", "discourse.model=lite", "-o", scratch.path("model")});
  ASSERT_EQ(trained.status, 0) << trained.err;
  EXPECT_EQ(las_of(scratch.path("model")), 100);
}

TEST_F(BratCorpus, CrossValidatesAlikeOnAnyNumberOfThreads) {
  const auto one = run_job("crossval", "tree-lite", {"--format", "json", "--threads", "1"});
  ASSERT_EQ(one.status, 0) << one.err;
  const Json scores = parse_json(one.out);
  EXPECT_EQ(scores["folds"], 5);
  EXPECT_EQ(scores["uas"], 100);
  for (const char* key : {"cc", "ro", "fu", "at", "las_std", "end_to_end_las"})
    EXPECT_TRUE(scores.contains(key)) << key;
  EXPECT_EQ(run_job("crossval", "tree-lite", {"--format", "json", "--threads", "2"}).out, one.out);
}

TEST_F(BratCorpus, NeverScoresAShippedModelOnItsTrainingTexts) {
  ASSERT_EQ(run_job("train", "tree-lite", {"-o", scratch.path("share/models/tree-lite")}).status, 0);
  for (const std::string model : {"models/discourse-lite", "models/essay-lite"})
    fs::create_directory_symlink(fs::absolute(model), scratch.path("share/" + model));
  const auto refused = run_argmine({"evaluate", "tree", scratch.path("train"), "--model", "lite"}, "",
                                   {"ARGMINE_SHARE=" + scratch.path("share")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("was trained on all of these texts"));
}

TEST_F(BratCorpus, RefusesAParsingSettingThatWouldSpoilTheModel) {
  const auto refused =
      run_job("train", "tree-lite", {"--set", "parsing.clear_claim=25", "-o", scratch.path("model")});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("parsing.clear_claim"));
  EXPECT_FALSE(fs::exists(scratch.path("model")));
}

TEST_F(BratCorpus, BuildsOnAShippedDiscourseModelByItsListedName) {
  ASSERT_EQ(
      run_job("train", "tree-lite", {"--set", "discourse.model=discourse-lite", "-o", scratch.path("model")})
          .status,
      0);
  EXPECT_EQ(las_of(scratch.path("model")), 100);
}

TEST_F(BratCorpus, SaysWhyAFolderWithFoldsGivesNoTexts) {
  scratch.write("train/folds.json", "[]");
  const auto refused = run_job("crossval", "tree-lite", {});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("marks it as the Microtexts, but it has no folder 'en'"));
}

TEST(TreeCommand, WritesTheGoodRecordsOfACollection) {
  const auto outcome = run_argmine({"tree", "-", "--model", "lite", "--format", "json"},
                                   "{\"id\": \"a\", \"text\": \"We should walk.\"}\n{\"text\": "
                                   "\"\"}\n{\"id\": \"c\", \"units\": [\"Walk.\", \"It is free.\"]}\n");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr(":2: the text has no words"));
  EXPECT_EQ(std::ranges::count(outcome.out, '\n'), 2);
}

TEST(TreeCommand, GivesEachTextAFileInAFolder) {
  const Scratch scratch;
  const std::string input =
      "{\"id\": \"../a\", \"text\": \"Walk.\"}\n{\"id\": \"../a\", \"text\": \"Run.\"}\n";
  ASSERT_EQ(
      run_argmine({"tree", "-", "--model", "lite", "--format", "brat", "-o", scratch.path("out/")}, input)
          .status,
      0);
  EXPECT_EQ(read_bytes(scratch.path("out/___a.txt")), "Walk.");
  EXPECT_EQ(read_bytes(scratch.path("out/___a-2.ann")), "T1\tMajorClaim 0 4\tRun.\n");
  EXPECT_THAT(run_argmine({"tree", "-", "--model", "lite", "--format", "svg"}, input).err,
              HasSubstr("svg holds one text"));
}

TEST(TreeCommand, NeverOverwritesAText) {
  const Scratch scratch;
  const std::string essay = scratch.write("essay.txt", "We should walk.");
  EXPECT_EQ(run_argmine({"tree", essay, "--model", "lite", "-o", essay}).status, 2);
  EXPECT_EQ(
      run_argmine({"tree", "-", "--model", "lite", "-o", scratch.path("essay.ann")}, "Another text.").status,
      2);
  EXPECT_EQ(read_bytes(essay), "We should walk.");
}

}  // namespace
}  // namespace argmine
