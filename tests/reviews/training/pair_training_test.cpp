// `argmine train`, `crossval` and `evaluate pairs`, on a small made-up corpus in RR's format.
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "helpers.h"
#include "support/json.h"
#include "support/random.h"

namespace argmine {
namespace {

using testing::HasSubstr;
using tests::Outcome;
using tests::run_argmine;

// Each review asks about three topics, and its rebuttal answers two of them in another order.
std::string corpus(std::uint64_t first, std::uint64_t count) {
  std::string file;
  for (std::uint64_t d = first; d < first + count; ++d) {
    std::vector<std::string> topics = {"memory",   "latency", "variance", "baseline",
                                       "notation", "proof",   "dataset",  "figure"};
    Random({d}).shuffle(topics);
    file += fmt::format("Paper {0} is a pleasure to read.\tO\tO\tReview\t{0}\n", d);
    for (int k = 0; k < 3; ++k)
      file += fmt::format("<sep> What about the {}?\tB-Review\tB-{}\tReview\t{}\n", topics[k], k + 1, d);
    file += fmt::format("Thank you.\tO\tO\tReply\t{}\n", d);
    for (const std::uint64_t k : {d % 3, (d + 2) % 3})
      file += fmt::format("<sep> We now discuss {}.\tB-Reply\tB-{}\tReply\t{}\n", topics[k], k + 1, d);
    file += "\n";
  }
  return file;
}

class PairTraining : public testing::Test {
 protected:
  PairTraining() {
    scratch.write("rr/train.txt", corpus(0, 24));
    scratch.write("rr/dev.txt", corpus(100, 6));
    scratch.write("rr/test.txt", "Training must never read this file.");
  }

  std::vector<std::string> small(const std::string& verb, const std::vector<std::string>& more) const {
    std::vector<std::string> words = {verb, "pairs-lite", "--data", scratch.path("rr"), "--threads", "1"};
    for (const char* setting :
         {"members=1", "network.width=16", "network.channels=8", "network.fewest_documents=3",
          "data.variants=1", "data.varied_share=0.1", "training.epochs=6", "training.learning_rate=0.02"}) {
      words.insert(words.end(), {"--set", setting});
    }
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  Json evaluate(const std::string& gold, const std::string& flag, const std::string& value) const {
    const Outcome outcome =
        run_argmine({"evaluate", "pairs", scratch.path(gold), flag, value, "--format", "json"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return parse_json(outcome.out);
  }

  // Starts a training, and kills it once `file` exists.
  void kill_midway(std::vector<std::string> words, const std::string& file) const {
    words.insert(words.begin(), tests::program_path());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    pid_t child = 0;
    ASSERT_EQ(posix_spawn(&child, arguments[0], nullptr, nullptr, arguments.data(), environ), 0);
    while (!fs::exists(file)) {
      ASSERT_EQ(waitpid(child, nullptr, WNOHANG), 0) << "it ended with no checkpoint";
      usleep(1000);
    }
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  }

  tests::Scratch scratch;
};

TEST_F(PairTraining, LearnsAndResumesAfterAKillToTheSameModel) {
  const Outcome whole = run_argmine(small("train", {"-o", scratch.path("whole")}));
  ASSERT_EQ(whole.status, 0) << whole.err;
  EXPECT_THAT(whole.err, testing::ContainsRegex("epoch 6/6: loss .* dev AM F1"));
  EXPECT_THAT(read_bytes(scratch.path("whole/README.md")), HasSubstr("- 24 documents"));
  EXPECT_FALSE(fs::exists(scratch.path("whole/argmine-checkpoints")));
  const Json scores = evaluate("rr/dev.txt", "--model", scratch.path("whole"));
  EXPECT_GE(scores["ape_f1"], 90);
  EXPECT_GE(scores["unanswered_recall"], 80);

  const std::vector<std::string> command = small("train", {"-o", scratch.path("cut")});
  kill_midway(command, scratch.path("cut/argmine-checkpoints/member-1.safetensors"));
  EXPECT_THAT(run_argmine(command).err, HasSubstr("resuming after epoch"));
  EXPECT_TRUE(read_bytes(scratch.path("cut/weights.safetensors")) ==
              read_bytes(scratch.path("whole/weights.safetensors")));
}

TEST_F(PairTraining, StartsFromAShippedModelAndLearnsFromItsOwnCorrectedJson) {
  const std::string predicted = scratch.path("predicted.jsonl");
  ASSERT_EQ(run_argmine({"pairs", scratch.path("rr/dev.txt"), "--model", "lite", "-o", predicted}).status, 0);
  EXPECT_EQ(evaluate("rr/dev.txt", "--predictions", predicted)["ape_f1"],
            evaluate("rr/dev.txt", "--model", "lite")["ape_f1"]);

  // The correction: the opening praise is a point too.
  std::string corrected;
  std::istringstream lines(read_bytes(predicted));
  for (std::string line; std::getline(lines, line);) {
    Json record = parse_json(line);
    Json& points = record["review"]["arguments"];
    if (points.at(0)["first"] != 0) points.push_back({{"first", 0}, {"last", 0}});
    corrected += record.dump() + "\n";
  }
  const Outcome outcome =
      run_argmine({"train", "pairs-lite", "--from", "lite", "--data",
                   scratch.write("corrected.jsonl", corrected), "--set", "data.variants=0", "--set",
                   "training.epochs=8", "--threads", "1", "-o", scratch.path("tuned")});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_LT(evaluate("corrected.jsonl", "--model", "lite")["review_f1"], 92);
  EXPECT_GE(evaluate("corrected.jsonl", "--model", scratch.path("tuned"))["review_f1"], 97);
}

TEST_F(PairTraining, CrossValidatesADistilledModelOverTrainAndDev) {
  const Outcome outcome =
      run_argmine(small("crossval", {"--set", "crossval.folds=2", "--set", "loss.teacher=0.5", "--set",
                                     "teachers=1", "--format", "json"}));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("training on 15 documents, holding out 15"));
  const Json scores = parse_json(outcome.out);
  EXPECT_EQ(scores["documents"], 30);
  EXPECT_GE(scores["am_f1"], 90);
}

TEST_F(PairTraining, TrainsWithAnEncoderFromAFolder) {
  const std::vector<std::string> cache = {"XDG_CACHE_HOME=" + scratch.path("cache")};
  const Outcome outcome = run_argmine(small("train", {"--encoder", "tests/encoder/data/bert", "--set",
                                                      "encoder.window_words=12", "-o", scratch.path("m")}),
                                      "", cache);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_GE(evaluate("rr/dev.txt", "--model", scratch.path("m"))["am_f1"], 90);
  EXPECT_THAT(read_bytes(scratch.path("m/config.json")), HasSubstr("data/bert"));
}

TEST_F(PairTraining, TunesAMatcherThatAPairModelCarriesWithIt) {
  const std::vector<std::string> cache = {"XDG_CACHE_HOME=" + scratch.path("cache")};
  const std::string encoder = "tests/encoder/data/bert";
  const Outcome tuned = run_argmine({"train",     "matcher",
                                     "--data",    scratch.path("rr"),
                                     "--encoder", encoder,
                                     "--set",     "encoder.first_tuned=1",
                                     "--set",     "training.epochs=40",
                                     "--set",     "training.learning_rate=3e-3",
                                     "--set",     "table.width=8",
                                     "--format",  "json",
                                     "--threads", "1",
                                     "-o",        scratch.path("matcher")},
                                    "", cache);
  ASSERT_EQ(tuned.status, 0) << tuned.err;
  // These scores come from the fast path.
  const Json scores = parse_json(tuned.out);
  EXPECT_GT(scores["tuned_accuracy"], scores["frozen_accuracy"]);

  const std::string matcher = "matcher=" + scratch.path("matcher");
  ASSERT_EQ(
      run_argmine(small("train", {"--set", matcher, "--encoder", encoder, "-o", scratch.path("layers")}), "",
                  cache)
          .status,
      0);
  ASSERT_EQ(run_argmine(small("train", {"--set", matcher, "-o", scratch.path("table")})).status, 0);
  fs::remove_all(scratch.path("matcher"));
  for (const auto& [model, array] :
       {std::pair{"layers", "tuned.layer1.query.weight"}, {"table", "table.vectors"}}) {
    EXPECT_NE(read_bytes(scratch.path(model) + "/weights.safetensors").find(array), std::string::npos);
    EXPECT_GE(evaluate("rr/dev.txt", "--model", scratch.path(model))["am_f1"], 90);
  }
}

TEST_F(PairTraining, RefusesUnlabelledDataAndTestFiles) {
  const Outcome unlabelled = run_argmine({"train", "pairs-lite", "--data",
                                          scratch.write("a.jsonl", R"({"review": "Why?", "rebuttal": ""})"),
                                          "-o", scratch.path("m")});
  EXPECT_EQ(unlabelled.status, 2);
  EXPECT_THAT(unlabelled.err, HasSubstr("a.jsonl:1: the record has no labels"));
  EXPECT_THAT(run_argmine({"train", "pairs-lite", "--data", scratch.path(), "-o", scratch.path("m")}).err,
              HasSubstr("holds the test data"));
}

}  // namespace
}  // namespace argmine
