// Drafts, response letters, and reviews alone.
#include <fmt/format.h>

#include "report/pairs.h"
#include "report/skeleton.h"
#include "reviews/mining.h"
#include "reviews/threads/sections.h"
#include "text/unicode.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

std::vector<Document> draft_reviews() {
  return {example("draft/review-1.txt"), example("draft/review-2.txt")};
}

std::vector<Document> letter_reviews() {
  return {example("letter-reviews/reviewer-1.txt"), example("letter-reviews/reviewer-2.txt")};
}

auto section(const std::string& heading, const std::vector<std::size_t>& reviews, std::size_t comments = 0) {
  return AllOf(Field(&Section::heading, heading), Field(&Section::reviews, reviews),
               Field(&Section::items, SizeIs(comments)));
}

TEST(Headings, NameTheirReviewers) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {"Reviewer 2", {"2"}},
      {"## Response to Referee #1:", {"1"}},
      {"**Reviewer xK3p (score 5)**", {"xK3p"}},
      {"Reviewer: 1", {"1"}},
      {R"(## Reviewer \#1 \(Remarks to the Author\))", {"1"}},
      {"# Reviewer 3 {-}", {"3"}},
      {"Reviewer: 2 of the plots are empty.", {}},
      {"REVIEWER B", {"B"}},
      {"Reply to the second referee", {"2"}},
      {"To Reviewers 1 and 3", {"1", "3"}},
      {"=== AnonReviewer3 ===", {"3"}},
      {"Reviewer 2 asks for more seeds.", {}},
      {"We thank Reviewer 1.", {}},
      {"See our reply to Reviewer 2", {}},
      {"Reviewer comment:", {}}};
  for (const auto& [line, ids] : cases)
    EXPECT_EQ(threads::read_address(text::to_utf32(line)).ids, ids) << line;
  EXPECT_EQ(threads::read_address(U"Comments from the Associate Editor").kind,
            threads::Address::Kind::editor);
  EXPECT_EQ(threads::read_address(U"Editorial comments:").kind, threads::Address::Kind::nobody);
  EXPECT_EQ(threads::read_address(U"# General response").kind, threads::Address::Kind::everyone);
}

TEST(Draft, PairsTheExample) {
  const Thread thread = ThreadMiner(lite()).mine_draft(draft_reviews(), example("draft/draft.txt"));
  EXPECT_THAT(thread.split,
              ElementsAre(section("", {}), section("## Reviewer 1", {0}), section("## Reviewer 2", {1})));
  EXPECT_THAT(replies_to(thread.reviews.at(0), "single forest"),
              ElementsAre(AllOf(says("wetland"), Field(&Argument::action, "done"))));
  EXPECT_THAT(replies_to(thread.reviews.at(1), "one annotator"), ElementsAre(says("kappa")));
  EXPECT_THAT(replies_to(thread.reviews.at(1), "only simulated"),
              ElementsAre(Field(&Argument::refers_to, "Reviewer 1")));
  // The draft has a "3.", but for the other reviewer.
  EXPECT_THAT(gaps_of(thread),
              ElementsAre(std::pair("R1.4", Gap::unanswered), std::pair("R2.3", Gap::unanswered),
                          std::pair("R2.2", Gap::elsewhere)));
}

TEST(Draft, GivesTheSamePairsAsItsPartsApart) {
  const std::vector<Document> reviews = {{"a.txt", example("review.txt").text},
                                         {"b.txt", draft_reviews()[0].text},
                                         {"c.txt", draft_reviews()[1].text}};
  const std::vector<std::string> rebuttals = {example("rebuttal.txt").text,
                                              "Dear Reviewer 2,\n\n1. We have added a wetland and a city "
                                              "park.\n\n3. We have added the energy threshold.",
                                              "3. We will release the code and the weights."};
  std::string draft;
  for (const std::size_t r : {2, 0, 1})
    draft += fmt::format("Reviewer {}\r\n\r\n{}\n\n", r + 1, rebuttals[r]);
  const Thread thread = ThreadMiner(lite()).mine_draft(reviews, {"draft", draft});
  for (std::size_t r = 0; r < reviews.size(); ++r) {
    const ArgumentPairs apart = lite().mine(reviews[r].text, rebuttals[r]);
    EXPECT_THAT(apart.pairs, Not(IsEmpty()));
    EXPECT_EQ(thread.reviews.at(r).pairs, apart.pairs);
    EXPECT_EQ(thread.reviews.at(r).rebuttal.arguments, apart.rebuttal.arguments);
  }
}

TEST(Draft, GoesByTheFilesNamesAndSaysWhatItGuessed) {
  const ThreadMiner miner(lite());
  std::vector<Document> reviews = draft_reviews();
  std::swap(reviews[0], reviews[1]);
  const Document draft = example("draft/draft.txt");
  EXPECT_THAT(miner.mine_draft(reviews, draft).split.at(1), section("## Reviewer 1", {1}));
  EXPECT_THAT(miner.mine_draft({reviews.data(), 1}, draft).notices,
              ElementsAre(HasSubstr("no review was given for the part at line 3")));
  EXPECT_THAT(miner.mine_draft(reviews, {"d.txt", "Reviewer 1\n\nDone."}).notices,
              ElementsAre(HasSubstr("d.txt has no part for Reviewer 2")));
  reviews[0].name = "a.txt";
  reviews[1].name = "b.txt";
  EXPECT_THAT(miner.mine_draft(reviews, draft).notices,
              Contains(HasSubstr("check the order of the reviews")));
}

TEST(Draft, WithNoHeadingsDoesNotFollowNumbers) {
  const Thread thread = ThreadMiner(lite()).mine_draft(
      draft_reviews(),
      {"d.txt",
       "3. We will release the code and the trained weights, so that the results can be reproduced."});
  EXPECT_THAT(thread.notices, ElementsAre(HasSubstr("d.txt has no headings")));
  EXPECT_THAT(replies_to(thread.reviews.at(0), "energy threshold"), IsEmpty());
  EXPECT_THAT(replies_to(thread.reviews.at(1), "trained weights"), ElementsAre(says("3. We will release")));
}

TEST(Letter, AloneSeparatesCommentsFromReplies) {
  const Thread thread = ThreadMiner(lite()).mine_letter(example("letter.txt"));
  EXPECT_THAT(thread.split, ElementsAre(section("", {}), section("Editor", {0}, 1),
                                        section("Reviewer #1", {1}, 3), section("Reviewer #2", {2}, 3)));
  EXPECT_EQ(thread.reviews.at(0).reviewer, "Editor");
  EXPECT_THAT(replies_to(thread.reviews.at(1), "clover"),
              ElementsAre(AllOf(says("new trial"), Field(&Argument::stance, "dispute"))));
  EXPECT_THAT(gaps_of(thread),
              ElementsAre(std::pair("R2.3", Gap::unanswered), std::pair("R2.2", Gap::elsewhere)));
  EXPECT_THAT(thread.not_used, Contains(AllOf(Field(&UnusedText::text, "Response: TODO"),
                                              Field(&UnusedText::reason, "placeholder"))));
}

TEST(Letter, WithTheReviewsListsWhatItLeftOut) {
  const Thread thread = ThreadMiner(lite()).mine_letter(example("letter.txt"), letter_reviews());
  const ArgumentPairs& first = thread.reviews.at(0);
  // The letter's third comment is the review's fourth.
  EXPECT_THAT(replies_to(first, "clover"), ElementsAre(says("new trial")));
  EXPECT_THAT(replies_to(first, "maize"), IsEmpty());
  EXPECT_THAT(gaps_of(thread),
              ElementsAre(std::pair("R1.3", Gap::left_out), std::pair("R2.3", Gap::unanswered),
                          std::pair("R2.2", Gap::elsewhere)));
  EXPECT_THAT(report::thread_text(thread, {}),
              AllOf(HasSubstr("\"Reviewer #2\": Reviewer 2, by its name; 3 comments"),
                    HasSubstr("R1.3 LEFT OUT OF THE LETTER: 3. The yield")));
}

TEST(Letter, ReadsTheUsualLayouts) {
  for (const char* layout :
       {"> {1}\n\n{2}\n\n", "{0}. {1}\nResponse: {2}\n", "*{1}*\n\n{2}\n\n", "Q{0}: {1}\nA{0}: {2}\n\n",
        "**Point 1.{0}:** {1}\n\n**Reply:** {2}\n\n", "\"{1}\"\n\n{2}\n\n",
        "{1}\n\nAuthors' response: {2}\n\n", "{1}\n\n{2}\n\n", "{1}\n\n    {2}\n\n",
        "- {1} **Answer:** {2}\n", "{1}\n\n<font color=red>{2}</font>\n\n"}) {
    const auto item = [&](int number, const char* comment, const char* reply) {
      return fmt::format(fmt::runtime(layout), number, comment, reply);
    };
    const Thread thread = ThreadMiner(lite()).mine_letter(
        {"l.txt", "Referee 1\n\n" + item(1, "The sample is small. Why?", "We have doubled it.") +
                      item(2, "Please give the units.", "We have added them.")});
    const ArgumentPairs& review = thread.reviews.at(0);
    EXPECT_THAT(review.review.arguments, ElementsAre(says("small. Why?"), says("the units"))) << layout;
    EXPECT_THAT(review.rebuttal.arguments, ElementsAre(says("doubled"), says("added them"))) << layout;
    EXPECT_THAT(gaps_of(thread), IsEmpty()) << layout;
  }
}

TEST(Letter, WithNoHeadingsGetsANoticeOrARefusal) {
  const ThreadMiner miner(lite());
  const Thread thread =
      miner.mine_letter({"l.txt", "Comment 1: Why so few?\n\nResponse: We have added more."});
  EXPECT_EQ(thread.reviews.at(0).pairs.size(), 1U);
  EXPECT_THAT(thread.notices, ElementsAre(HasSubstr("l.txt has no headings")));
  EXPECT_THAT(refusal([&] { miner.mine_letter({"l.txt", "We have revised the paper.\n\nIt is shorter."}); }),
              HasSubstr("l.txt: nothing in it reads as a reviewer's comment"));
  EXPECT_THAT(refusal([&] { miner.mine_letter({"l.txt", " \n"}); }), HasSubstr("the letter is empty"));
}

TEST(Reviews, AloneGiveAChecklistWithoutPraise) {
  const Thread thread = ThreadMiner(lite()).mine_reviews(draft_reviews());
  EXPECT_THAT(gaps_of(thread), SizeIs(7));
  ASSERT_THAT(thread.groups, ElementsAre(SizeIs(2)));
  EXPECT_EQ(thread.point(thread.groups[0][0]).number, "R1.2");
  EXPECT_EQ(thread.point(thread.groups[0][1]).number, "R2.2");
  EXPECT_THAT(report::thread_text(thread, {}),
              AllOf(HasSubstr("[ ] R2.3"), HasSubstr("also R1.2"), Not(HasSubstr("clearly written"))));
}

TEST(Reviews, InOneFileAreSplitAtTheirHeadings) {
  const std::vector<Document> decision = {{"decision.txt", "Reviewer #1: " + letter_reviews()[0].text +
                                                               "\nReviewer #2: " + letter_reviews()[1].text}};
  const Thread thread = ThreadMiner(lite()).mine_reviews(decision);
  ASSERT_EQ(thread.reviews.size(), 2U);
  EXPECT_EQ(thread.point({1, point_with(thread.reviews[1], "mixed model")}).number, "R2.1");
}

TEST(Skeleton, AnswersNothingUntilItIsFilledIn) {
  const ThreadMiner miner(lite());
  std::string skeleton = report::reply_skeleton(miner.mine_reviews(draft_reviews()));
  EXPECT_THAT(skeleton, HasSubstr("## Reviewer 2\n\n> **R2.1** "));
  for (const Thread& thread :
       {miner.mine_draft(draft_reviews(), {"", skeleton}), miner.mine_letter({"", skeleton}, draft_reviews()),
        miner.mine_letter({"", skeleton})}) {
    EXPECT_THAT(gaps_of(thread), AllOf(SizeIs(7), Each(testing::Pair(testing::_, Gap::unanswered))));
  }
  skeleton.replace(skeleton.find("TODO"), 4, "We have added recordings from a wetland, made in autumn.");
  const Thread filled = miner.mine_draft(draft_reviews(), {"", skeleton});
  EXPECT_THAT(replies_to(filled.reviews.at(0), "single forest"), ElementsAre(says("wetland")));
  EXPECT_THAT(gaps_of(filled), SizeIs(6));
}

TEST(Skeleton, KeepsFormulasButNoTagsOrLinks) {
  Thread thread{Thread::Kind::reviews, {{}}};
  thread.reviews[0].review.arguments = {
      {.text = "Is $a_1 < 2$?\n# <b>See</b> ![this](x.png)", .number = "R1.1"}};
  EXPECT_THAT(report::reply_skeleton(thread),
              HasSubstr("> **R1.1** Is $a_1 < 2$? # &lt;b>See&lt;/b> ![this]\\(x.png)\n"));
}

TEST(Command, WritesAnObjectForEachReview) {
  const Outcome outcome =
      run_argmine({"pairs", "--review", "examples/draft/review-1.txt", "--review",
                   "examples/draft/review-2.txt", "--rebuttal", "-", "--model", "lite", "--format", "json"},
                  example("draft/draft.txt").text);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json second = records_of(outcome.out).at(1);
  EXPECT_EQ(second["reviewer"], "Reviewer 2");
  EXPECT_EQ(second["split"][0]["line"], 11);
  EXPECT_EQ(second["cross_references"][0]["to"], "Reviewer 1");
  EXPECT_EQ(second["review"]["arguments"][1]["also_raised"], Json::array({"R1.2"}));
  EXPECT_EQ(second["to_answer"][0], (Json{{"review", 2}, {"gap", "unanswered"}}));
}

TEST(Command, RefusesFlagsThatDoNotGoTogether) {
  const std::string file = "examples/letter.txt";
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"pairs"}, "nothing to read"},
      {{"pairs", "--rebuttal", file}, "requires --review"},
      {{"pairs", "--review", file, "--rebuttal", file, "--letter", file}, "excludes"},
      {{"pairs", "--review", "-", "--letter", "-"}, "only one file"},
      {{"pairs", file}, "--letter"}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run_argmine(arguments);
    EXPECT_EQ(outcome.status, 2) << message;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace argmine::tests
