// Saved OpenReview forums.
#include "formats/reviews/openreview/openreview.h"
#include "reviews/mining.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::Not;

Json example_notes() { return parse_json(example("forum.json").text)["notes"]; }

// As the first API has it.
Json old_note(const std::string& id, const std::string& parent, const std::string& kind,
              const std::string& signer, int time, Json content) {
  return {{"id", id},
          {"forum", "f"},
          {"replyto", parent},
          {"invitation", "Example.org/2019/-/Paper1/" + kind},
          {"signatures", {"Example.org/2019/Paper1/" + signer}},
          {"tcdate", time},
          {"ddate", nullptr},
          {"content", std::move(content)}};
}

Json old_review(const std::string& id, const std::string& signer) {
  return old_note(id, "f", "Official_Review", signer, 1,
                  {{"title", "Fine"},
                   {"review", "The proof of Lemma 2 is missing."},
                   {"rating", "7: Good paper, accept"}});
}

Json old_reply(const std::string& id, const std::string& parent, int time, const std::string& title = "") {
  return old_note(id, parent, "Official_Comment", "Authors", time,
                  {{"title", title}, {"comment", "We added " + id + "."}});
}

std::vector<std::string> reply_ids(const Json& notes) {
  std::vector<std::string> ids;
  const std::vector<formats::Forum> forums = formats::read_forums(notes.dump());
  for (const formats::ForumNote& note : forums.at(0).reviews.at(0).replies) ids.push_back(note.id);
  return ids;
}

auto from_note(const std::string& id) { return Field(&Argument::note, id); }

TEST(Forum, PairsTheExample) {
  const Thread thread = ThreadMiner(lite()).mine_forums(example("forum.json")).at(0);
  ASSERT_EQ(thread.reviews.size(), 2U);
  const ArgumentPairs& first = thread.reviews[0];
  const ArgumentPairs& second = thread.reviews[1];
  EXPECT_EQ(first.reviewer, "Reviewer k7Qm");
  EXPECT_EQ(first.rating, "5");
  EXPECT_THAT(first.follow_up, HasSubstr("I keep my score"));
  EXPECT_THAT(first.review.text, AllOf(HasSubstr("Weaknesses:\nW1."), Not(HasSubstr("ethics"))));
  EXPECT_THAT(first.parts,
              ElementsAre(Field(&RebuttalPart::note, "reply1a"), Field(&RebuttalPart::note, "reply1b"),
                          Field(&RebuttalPart::general, true)));
  EXPECT_THAT(replies_to(first, "aggregate"), ElementsAre(AllOf(says("Table 4"), from_note("reply1a"))));
  EXPECT_THAT(replies_to(first, "latency"), ElementsAre(Field(&Argument::action, "by-cr")));
  EXPECT_THAT(replies_to(first, "threshold"), ElementsAre(from_note("reply1b")));
  EXPECT_THAT(replies_to(first, "BM25"), ElementsAre(from_note("general")));
  EXPECT_THAT(replies_to(second, "BM25"), ElementsAre(from_note("general")));
  EXPECT_THAT(replies_to(second, "one language model"), ElementsAre(from_note("reply2")));
  // A stranger's comment and a deleted note speak of these two.
  EXPECT_THAT(gaps_of(thread),
              ElementsAre(std::pair("R1.5", Gap::unanswered), std::pair("R2.3", Gap::unanswered)));
  EXPECT_THAT(thread.groups, ElementsAre(ElementsAre(PointPlace{0, point_with(first, "BM25")},
                                                     PointPlace{1, point_with(second, "BM25")})));
}

TEST(Forum, ReadsEverySavedShapeAlike) {
  Json notes = example_notes();
  const Scratch scratch;
  std::string lines;
  for (const Json& note : notes) lines = note.dump() + "\r\n" + lines;
  scratch.write("a.json", Json{{"count", notes.size()}, {"notes", notes}}.dump());
  scratch.write("b.json", "\xEF\xBB\xBF" + notes.dump(1));
  scratch.write("c.jsonl", lines);
  Json nested = notes[0];
  notes.erase(0);
  nested["details"]["replies"] = notes;
  scratch.write("d.json", Json{{"notes", Json::array({nested})}}.dump(4));
  scratch.write("e.json", nested.dump());
  scratch.write("f.jsonl", R"({"id": "plain", "forum": "f", "review": "Why?", "rebuttal": ""})");

  const Outcome outcome = run_argmine({"pairs", scratch.path(), "--model", "lite", "--format", "json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::vector<Json> records = records_of(outcome.out);
  ASSERT_EQ(records.size(), 11U);
  for (std::size_t i = 2; i < 10; ++i) EXPECT_EQ(records[i], records[i % 2]) << i;
  EXPECT_EQ(records[1]["id"], "review2");
  EXPECT_EQ(records[1]["reviewer"], "Reviewer 3xWb");
  EXPECT_EQ(records[1]["forum"], "tableTrim42");
  EXPECT_THAT(records[1]["title"].get<std::string>(), HasSubstr("TableTrim"));
  EXPECT_EQ(records[10]["id"], "plain");
}

TEST(Forum, FindsAReviewsTextWhateverItsFieldsAreCalled) {
  const Json notes = {old_review("r", "AnonReviewer2"),
                      old_note("s", "f", "Official_Review", "AnonReviewer1", 2,
                               {{"what_worries_you", "The proof of Lemma 2 is missing."},
                                {"confidence", "4: The reviewer is confident but not certain"},
                                {"recommendation", "3: reject, not good enough"}}),
                      old_note("m", "f", "Meta_Review", "Area_Chair1", 3,
                               {{"metareview", "The reviewers agree on this paper."}})};
  const formats::Forum forum = formats::read_forums(notes.dump()).at(0);
  ASSERT_EQ(forum.reviews.size(), 2U);
  EXPECT_EQ(forum.reviews[0].reviewer, "Reviewer 2");
  EXPECT_EQ(forum.reviews[0].rating, "7: Good paper, accept");
  EXPECT_EQ(forum.reviews[1].rating, "3: reject, not good enough");
  for (const formats::ForumReview& review : forum.reviews)
    EXPECT_EQ(review.text, "The proof of Lemma 2 is missing.");
}

TEST(Forum, JoinsPartsInTheirStatedOrderElseByTime) {
  const Json review = old_review("r", "AnonReviewer1");
  EXPECT_THAT(reply_ids({review, old_reply("b", "a", 5), old_reply("a", "r", 4)}), ElementsAre("a", "b"));
  EXPECT_THAT(reply_ids({review, old_reply("c", "r", 2, "Response [3/3]"),
                         old_reply("a", "c", 3, "Response [1/3]"), old_reply("b", "r", 4, "Response [2/3]")}),
              ElementsAre("a", "b", "c"));
  EXPECT_THAT(
      reply_ids({review, old_reply("b", "r", 2, "Reply, Part II"), old_reply("a", "r", 3, "Reply, Part I")}),
      ElementsAre("a", "b"));
  const Json torn = {review, old_reply("a", "r", 2, "Response (1/2)")};
  EXPECT_THAT(formats::read_forums(torn.dump()).at(0).notices, ElementsAre(HasSubstr("one of 2 parts")));
}

TEST(Forum, KeepsANoteToOneReviewerFromTheOthers) {
  const Json notes = {old_review("r", "AnonReviewer1"), old_review("s", "AnonReviewer2"),
                      old_reply("a", "f", 2, "Response to Reviewer 2"), old_reply("b", "f", 3, "Revision")};
  const Thread thread = ThreadMiner(lite()).mine_forums({"f.json", notes.dump()}).at(0);
  EXPECT_THAT(thread.reviews.at(0).parts, ElementsAre(Field(&RebuttalPart::note, "b")));
  EXPECT_THAT(thread.reviews.at(1).parts,
              ElementsAre(Field(&RebuttalPart::note, "a"), Field(&RebuttalPart::note, "b")));
}

TEST(Forum, AHeadingSendsNothingToAReviewerWhoCannotReadTheNote) {
  Json note =
      old_note("a", "f", "Official_Comment", "Authors", 2,
               {{"comment", "## Reviewer 1\nWe added the proof.\n\n## Reviewer 2\nWe fixed the lemma."}});
  note["readers"] = Json::array({"Example.org/2019/Paper1/AnonReviewer1"});
  const Json notes = {old_review("r", "AnonReviewer1"), old_review("s", "AnonReviewer2"), note};
  const Thread thread = ThreadMiner(lite()).mine_forums({"f.json", notes.dump()}).at(0);
  EXPECT_EQ(thread.reviews.at(0).rebuttal.text, "We added the proof.");
  EXPECT_EQ(thread.reviews.at(1).rebuttal.text, "");
  EXPECT_THAT(thread.notices, Contains(HasSubstr("a part of the authors' note a was not used")));
}

TEST(Forum, NoOutputHoldsWhatIsConfidential) {
  for (const char* format : {"text", "json", "html", "skeleton"}) {
    const Outcome outcome = run_argmine(
        {"pairs", "tests/fuzz/seeds/openreview/private-venue.json", "--model", "lite", "--format", format});
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("Lemma 2")) << format;
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr("SECRET"))) << format;
    EXPECT_THAT(outcome.err, HasSubstr("note toChair was not used")) << format;
  }
}

TEST(Forum, NamesWhyThereIsNothingToPair) {
  const auto refusal_of = [](const std::string& saved) {
    return refusal([&] { ThreadMiner(lite()).mine_forums({"f.json", saved}); });
  };
  const Json submission = example_notes()[0];
  EXPECT_THAT(refusal_of(submission.dump()), HasSubstr("f.json: the forum tableTrim42 has no reviews"));
  EXPECT_THAT(refusal_of(R"({"notes": []})"), HasSubstr("holds no notes"));
  EXPECT_THAT(refusal_of(R"({"name": "ForbiddenError", "message": "No access", "status": 403})"),
              HasSubstr("while signed in"));
  EXPECT_THAT(refusal_of(submission.dump() + "\n{\"id\": \n"), HasSubstr("f.json: line 2: not valid JSON"));
  const Json two = {submission, old_review("r", "AnonReviewer1")};
  const std::vector<Thread> threads = ThreadMiner(lite()).mine_forums({"f.json", two.dump()});
  EXPECT_THAT(threads.at(0).notices, Contains(HasSubstr("has no reviews")));
  EXPECT_EQ(threads.at(1).reviews.size(), 1U);
}

}  // namespace
}  // namespace argmine::tests
