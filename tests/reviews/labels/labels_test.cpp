// What each sentence does: the shipped models, training and scoring.
#include "metrics/labels.h"
#include "reviews/labels/outcome.h"
#include "reviews/mining.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

// One review in DISAPERE's form.
Json disapere_record(const std::string& id) {
  const auto point = [](const char* words, const char* action, const char* aspect, const char* polarity) {
    return Json{{"text", words}, {"review_action", action}, {"aspect", aspect}, {"polarity", polarity}};
  };
  const auto reply = [](const char* words, const char* stance, const char* action) {
    return Json{{"text", words}, {"rebuttal_stance", stance}, {"rebuttal_action", action}};
  };
  return {{"metadata", {{"review_id", id}, {"forum_id", id}}},
          {"review_sentences",
           {point("The paper reads well.", "arg_evaluative", "asp_clarity", "pol_positive"),
            point("Please add a baseline.", "arg_request", "asp_meaningful-comparison", "none")}},
          {"rebuttal_sentences",
           {reply("Thank you.", "nonarg", "rebuttal_social"),
            reply("We will add one.", "concur", "rebuttal_by-cr")}}};
}

void expect_the_plain_cases(const PairMiner& miner) {
  const ArgumentPairs result = miner.mine(
      "1. The paper is very well written and easy to follow.\n"
      "2. The method is not novel, and the experiments are weak.\n"
      "3. Please report the variance over several seeds. Could you also release the source code?\n"
      "4. Please fix the typo in the caption of Figure 2.\n"
      "5. Please add an experiment on a larger dataset.\n",
      "3. We have added the variance over five seeds to Table 2.\n\n"
      "4. We will fix the typo in the caption in the final version.\n\n"
      "5. We leave a larger dataset to future work.\n");
  ASSERT_EQ(result.review.labels.size(), result.review.sentences.size());
  EXPECT_EQ(result.review.labels[0], (SentenceLabels{"evaluative", "clarity", "positive"}));
  EXPECT_THAT(replies_to(result, "variance"), ElementsAre(Field(&Argument::action, "done")));
  EXPECT_THAT(replies_to(result, "typo"), ElementsAre(Field(&Argument::action, "by-cr")));
  EXPECT_THAT(replies_to(result, "larger"), ElementsAre(Field(&Argument::action, "future")));
  const auto point = [&](const char* words) { return result.review.arguments[point_with(result, words)]; };
  EXPECT_EQ(point("variance").outcome, "done");
  EXPECT_EQ(point("typo").outcome, "promised");
  EXPECT_EQ(point("larger").outcome, "declined");
  EXPECT_EQ(result.review.labels[1], (SentenceLabels{"evaluative", "originality", "negative"}));
  // A numbered criticism is a point, though the rebuttal skips it.
  EXPECT_NE(point("not novel").status, Status::answered);
  EXPECT_EQ(point("not novel").outcome, "");
}

TEST(Labels, TellThePlainCasesApart) { expect_the_plain_cases(lite()); }

TEST(Labels, TellThePlainCasesApartWithTheEncoder) { expect_the_plain_cases(PairMiner("lite", {}, "base")); }

TEST(Labels, HeedPlainWords) {
  const ArgumentPairs result =
      lite().mine("Please see my comments below.\nPlease release the source code.\nGreat figures!",
                  "We respectfully disagree.");
  EXPECT_NE(result.review.labels.at(0).action, "request");
  EXPECT_EQ(result.review.labels.at(1).action, "request");
  EXPECT_EQ(result.rebuttal.labels.at(0).stance, "dispute");
}

TEST(Outcome, IsTheMostTellingActionOfTheReplies) {
  EXPECT_EQ(labels::outcome_of({}), "");
  EXPECT_EQ(labels::outcome_of({"answer"}), "explained");
  EXPECT_EQ(labels::outcome_of({"answer", "reject-criticism"}), "disputed");
  EXPECT_EQ(labels::outcome_of({"reject-criticism", "future"}), "declined");
  EXPECT_EQ(labels::outcome_of({"future", "by-cr"}), "promised");
  EXPECT_EQ(labels::outcome_of({"reject-request", "by-cr", "done"}), "done");
}

TEST(Outcome, TellsAPromiseFromADeed) {
  for (const char* model : {"lite", "base"}) {
    const Thread thread = ThreadMiner(PairMiner(model))
                              .mine_letter({"",
                                            "Comment 1: Please test it on noisy speech.\n\nResponse: We will "
                                            "evaluate it on noisy speech.\n\n"
                                            "Comment 2: Please add a clinical trial.\n\nResponse: It is "
                                            "beyond the scope, but we have added one."});
    EXPECT_THAT(thread.reviews.at(0).review.arguments,
                ElementsAre(Field(&Argument::outcome, "promised"), Field(&Argument::outcome, "done")))
        << model;
  }
}

TEST(Labels, ChangeNoPair) {
  for (const std::string model : {"lite", ""}) {
    const ArgumentPairs with =
        PairMiner(model).mine(example("review.txt").text, example("rebuttal.txt").text);
    const ArgumentPairs without = PairMiner(model, {}, "none").mine(with.review.text, with.rebuttal.text);
    EXPECT_THAT(with.review.labels, testing::Not(IsEmpty()));
    EXPECT_THAT(without.review.labels, IsEmpty());
    EXPECT_EQ(with.pairs, without.pairs);
  }
}

TEST(Labels, PutRequestsFirstAndPraiseNowhere) {
  ArgumentPairs document;
  document.review.arguments = {{.kind = PointKind::remark},
                               {.kind = PointKind::praise},
                               {.status = Status::unsure, .kind = PointKind::request},
                               {.kind = PointKind::request}};
  EXPECT_THAT(still_to_answer(document),
              ElementsAre(OpenPoint{{0, 3}, Gap::unanswered}, OpenPoint{{0, 2}, Gap::unsure},
                          OpenPoint{{0, 0}, Gap::unanswered}));
}

TEST(Labels, MacroF1CountsEveryClassOnEitherSide) {
  metrics::LabelScores scores;
  scores.add("a", "a");
  scores.add("a", "c");
  scores.add("b", "b");
  EXPECT_NEAR(scores.macro_f1(), (200.0 / 3 + 100 + 0) / 3, 1e-9);
}

TEST(Labels, AreTrainedUsedAndScoredFromTheCommandLine) {
  const Scratch scratch;
  const std::string gold = scratch.write("gold.json", disapere_record("a").dump(2));
  const std::string model = scratch.path("model");
  const Outcome trained =
      run_argmine({"train", "labels-lite", "--data", gold, "-o", model, "--set", "members=1", "--set",
                   "data.invented=0", "--set", "training.epochs=40", "--threads", "1"});
  ASSERT_EQ(trained.status, 0) << trained.err;
  const Json scores =
      parse_json(run_argmine({"evaluate", "labels", gold, "--model", model, "--format", "json"}).out);
  for (const char* key : {"review_action_f1", "aspect_f1", "polarity_f1", "stance_f1", "rebuttal_action_f1"})
    EXPECT_EQ(scores[key], 100) << key;

  Json result =
      parse_json(run_argmine({"pairs", gold, "--model", "lite", "--labels", model, "--format", "json"}).out);
  Json& labels = result["rebuttal"]["sentences"][1]["labels"];
  EXPECT_EQ(labels, (Json{{"stance", "concur"}, {"action", "by-cr"}}));
  labels["action"] = "done";
  const Outcome scored = run_argmine({"evaluate", "labels", gold, "--predictions",
                                      scratch.write("p.jsonl", result.dump()), "--format", "json"});
  EXPECT_EQ(parse_json(scored.out)["rebuttal_action_f1"], 33.33);
  EXPECT_EQ(parse_json(scored.out)["stance_f1"], 100);

  labels["action"] = "shrug";
  const Outcome refused =
      run_argmine({"train", "labels-lite", "--data", scratch.write("bad.jsonl", result.dump()), "-o", model});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("bad.jsonl:1"), HasSubstr("'shrug' is no label")));
}

}  // namespace
}  // namespace argmine::tests
