// Which notes and fields of a saved forum are read as what.
#include "formats/reviews/openreview/notes.h"
#include "forum_notes.h"

namespace argmine::tests {
namespace {

using formats::Forum;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Places = std::vector<std::size_t>;

TEST(ForumNotes, NotEverythingThatEndsInReviewIsOne) {
  const Json words = {{"comment", "I have worked on parsers for ten years."}};
  for (const Json& note : {forum_note("x", "aB1x", "Flag_Insufficient_Review", "Area_Chair_zz99", words),
                           forum_note("x", "f", "Volunteer_to_Review", "~Volunteer1", words),
                           forum_note("x", "f", "Decline_Review", "Reviewer_cD2y", words),
                           forum_note("x", "f", "Checklist_Review", "Action_Editor_zz99", words),
                           forum_note("x", "aB1x", "Peer_Review", "Reviewer_cD2y", words)}) {
    const Forum forum = forum_of({forum_review("aB1x"), note});
    EXPECT_EQ(forum.reviews.size(), 1U) << note;
    EXPECT_THAT(forum.notices, ElementsAre("note x was not used: it is no review"));
  }
  for (const char* kind : {"Review", "Second_Round_Review", "Emergency_Review"})
    EXPECT_EQ(forum_of({forum_note("x", "f", kind, "Reviewer_cD2y", words)}).reviews.size(), 1U) << kind;
}

TEST(ForumNotes, AFormsOwnSentencesAreNotText) {
  const Json choices = {{"publication_ethics_policy_compliance", "My use of writing tools kept to the rules"},
                        {"tools", "I did not use any generative AI tools for this review"},
                        {"diligence", "I read the paper and its appendix carefully."},
                        {"ethical_concerns", "There are no concerns with this submission"},
                        {"presentation", "Good: The paper is organised well, but some details are missing."},
                        {"fit", "Yes, the topic suits the workshop."},
                        {"certainty", "4: " + std::string(400, 'x')},
                        {"boxes", {"The paper has a section on its limits.", "The code is public."}}};
  for (const auto& [name, value] : choices.items())
    EXPECT_EQ(forum_of({forum_review("aB1x", {{name, value}})}).reviews.at(0).text, "Lemma 2 has no proof.")
        << name;

  const Json shared = {{"reach", "The work will interest a small part of the field."}};
  const Forum twice = forum_of({forum_review("aB1x", shared), forum_review("cD2y", shared)});
  EXPECT_EQ(twice.reviews.at(1).text, "Lemma 2 has no proof.");
  EXPECT_THAT(twice.notices, ElementsAre(AllOf(HasSubstr("a form's choices"), HasSubstr("reach"))));
  const Json explained = with_member(shared, "reach_justification", "Few people still use this parser.");
  EXPECT_THAT(forum_of({forum_review("aB1x", explained)}).reviews.at(0).text,
              AllOf(HasSubstr("Few people"), Not(HasSubstr("small part"))));
}

TEST(ForumNotes, AReviewersOwnSentencesAreTextUnderAnyName) {
  for (const char* words :
       {"The second data set is too small.", "Yes, but Table 2 lacks error bars.",
        "No, the claim about speed has no support.", "1: Add a baseline. 2: Fix the proof.",
        "I checked the proof, and its last step is wrong.", "实验部分缺少与更强基线的比较，请补充。"}) {
    EXPECT_THAT(forum_of({forum_review("aB1x", {{"what_worries_you", words}})}).reviews.at(0).text,
                HasSubstr(words));
  }
}

TEST(ForumNotes, WhatIsWrittenAfterTheRebuttalIsNotTheReview) {
  for (const char* name :
       {"final_justification", "justification_of_final_rating", "Post-rebuttal comments"}) {
    const Forum forum =
        forum_of({forum_review("aB1x", {{name, "The rebuttal met my concerns."}, {"rating", 5}})});
    EXPECT_EQ(forum.reviews.at(0).text, "Lemma 2 has no proof.");
    EXPECT_EQ(forum.reviews.at(0).rating, "5");
    EXPECT_THAT(forum.notices, ElementsAre(AllOf(HasSubstr(name), HasSubstr("after the rebuttal"))));
  }
}

TEST(ForumNotes, TheLatestEditWinsInAnyOrder) {
  const auto at = [](int time, const Json& note) { return with_member(note, "tmdate", time); };
  std::vector<Json> notes = {at(1000, forum_review("aB1x", {{"rating", 4}})),
                             at(5000, forum_review("aB1x", {{"rating", 8}})),
                             at(2000, forum_reply("deleted", "aB1x")),
                             {{"id", "deleted"}, {"tmdate", 3000}, {"ddate", 3000}},
                             at(2000, with_member(forum_reply("restored", "aB1x"), "ddate", 2000)),
                             at(3000, forum_reply("restored", "aB1x")),
                             at(2000, read_by(forum_reply("hidden", "aB1x"), {"everyone"})),
                             at(3000, read_by(forum_reply("hidden", "aB1x"), {"Area_Chairs"}))};
  for (int order = 0; order < 2; ++order, std::ranges::reverse(notes)) {
    const Forum forum = forum_of(notes);
    EXPECT_EQ(forum.reviews.at(0).rating, "8");
    EXPECT_THAT(note_ids(forum.reviews.at(0).replies), ElementsAre("restored"));
  }
}

TEST(ForumNotes, ReadsAndRecognisesAnyLayout) {
  const Json review = forum_review("aB1x"), reply = forum_reply("a", "aB1x"), replies = {review, reply};
  const Json content = {{"abstract", std::string(20'000, 'x')}, {"title", "Pruning"}};
  const Json submission = {{"content", content}, {"id", "f"}};
  for (const std::string& saved :
       {with_member(submission, "replies", replies).dump(2),
        Json{{"abstract", content["abstract"]}, {"id", 7}, {"title", "Pruning"}, {"replies", replies}}.dump(),
        Json{{"forum", submission}, {"replies", replies}}.dump(),
        Json{{"f", {{"notes", {submission, review, reply}}}}}.dump(1),
        Json::array({Json::array({submission, review, reply})}).dump(),
        "\xEF\xBB\xBF" + submission.dump(2) + review.dump(2) + "\n" + reply.dump(2)}) {
    SCOPED_TRACE(saved.substr(0, 40));
    EXPECT_TRUE(formats::starts_like_openreview(saved));
    const std::vector<Forum> forums = formats::read_forums(saved);
    ASSERT_EQ(forums.size(), 1U);
    EXPECT_EQ(forums[0].title, "Pruning");
    EXPECT_THAT(note_ids(forums[0].reviews.at(0).replies), ElementsAre("a"));
  }
}

TEST(ForumNotes, RecognisesACutStartAndNoOtherRecord) {
  for (const char* start : {R"({"content": {"review": "It is lo)", R"([{"id": "f", "replies": [{"id)",
                            R"({"data": {"items": [{"signatures": [)", R"({"count": 0, "notes": []})",
                            R"({"status": 403, "message": "No", "name": "ForbiddenError"})"})
    EXPECT_TRUE(formats::starts_like_openreview(start)) << start;
  for (const char* start : {R"({"forum": "f", "review": "Why?"})", R"({"notes": "mine", "paper": "It is lo)",
                            R"({"content": "An essay."})", R"({"text": "\"signatures\": ["})",
                            R"({"format": 1, "forum": "f"})", R"(The "forum": [])", ""})
    EXPECT_FALSE(formats::starts_like_openreview(start)) << start;
}

TEST(ForumNotes, NamesAFieldOfTheWrongType) {
  const Json wrong = {{"forum", {1}},     {"replyto", true},     {"signatures", {7}},
                      {"invitations", 7}, {"tmdate", "today"},   {"ddate", "2025-01-01"},
                      {"readers", 7},     {"content", "SECRET"}, {"nonreaders", Json::object()}};
  for (const auto& [key, value] : wrong.items()) {
    const Json note = with_member(forum_review("aB1x"), key, value);
    EXPECT_THAT(refusal([&] { forum_of({note}); }),
                AllOf(HasSubstr("note aB1x: \"" + key + "\" must be"), Not(HasSubstr("SECRET"))));
  }
  EXPECT_EQ(refusal([] { forum_of({forum_review("aB1x", {{"questions", 3}})}); }),
            "note aB1x: \"questions\" must be a string, not a number");
  EXPECT_EQ(refusal([] { formats::read_forums(R"({"id": "f", "replies": "none"})"); }),
            "\"replies\" must be a list of notes, not a string");
}

Forum forum_with_titles(const std::vector<std::string>& ids, const std::vector<std::string>& titles) {
  std::vector<Json> notes;
  notes.reserve(ids.size() + titles.size());
  for (const std::string& id : ids) notes.push_back(forum_review(id));
  for (const std::string& title : titles) notes.push_back(forum_reply(title, "f", title));
  return forum_of(notes);
}

TEST(ForumTitles, ATitleLimitsANoteToThoseItNames) {
  const auto expect = [](const std::vector<std::string>& ids, const std::map<std::string, Places>& titles) {
    for (const auto& [title, places] : titles)
      EXPECT_EQ(forum_with_titles(ids, {title}).general.at(0).addressees, places) << title;
  };
  expect({"aB1x", "cD2y", "data"}, {{"Reply to Reviewer aB1x and cD2y's questions about baselines", {0, 1}},
                                    {"New data (@CD2Y)", {1}},
                                    {"Common response to Reviewer_aB1x, data", {0, 2}},
                                    {"To all reviewers, with thanks to aB1x", {0, 1, 2}},
                                    {"More data", {0, 1, 2}},
                                    {"Response to the reviewers' comments", {0, 1, 2}}});
  expect({"1", "2", "3"}, {{"R1 & R3: on Table 2", {0, 2}},
                           {"For Reviewers #2 and #3 on speed", {1, 2}},
                           {"AnonReviewer3, 1/2", {2}},
                           {"Our answer to the second reviewer's worry", {1}},
                           {"Revision 2 is up", {0, 1, 2}}});
}

TEST(ForumTitles, ANextPartIsForTheSameReviewers) {
  const Forum forum = forum_of({forum_review("aB1x"), forum_review("cD2y"),
                                forum_reply("a", "f", "To cD2y (1/2)"), forum_reply("b", "a", "Part 2")});
  EXPECT_THAT(note_ids(forum.general), ElementsAre("a", "b"));
  EXPECT_EQ(forum.general.at(1).addressees, Places{1});
  EXPECT_THAT(
      forum_with_titles({"aB1x", "cD2y"}, {"aB1x (1/2)", "cD2y (1/2)", "aB1x (2/2)", "cD2y (2/2)"}).notices,
      IsEmpty());
}

TEST(ForumTitles, SaysWhereATitleFitsNoReview) {
  const Forum absent = forum_with_titles({"aB1x", "cD2y"}, {"Response to Reviewer zZ9q"});
  EXPECT_THAT(absent.general, IsEmpty());
  EXPECT_THAT(absent.notices, ElementsAre(HasSubstr("whose review is not here")));
  EXPECT_THAT(forum_with_titles({"aB1x", "cD2y"}, {"Response to Reviewer 2"}).notices,
              ElementsAre(HasSubstr("offered to all")));
  EXPECT_THAT(
      forum_of({forum_review("aB1x"), forum_review("cD2y"), forum_reply("a", "aB1x", "To cD2y")}).notices,
      ElementsAre(HasSubstr("names Reviewer cD2y, but was given to Reviewer aB1x")));
}

TEST(ForumTitles, AMissingPartGetsANotice) {
  const auto notices = [](const std::vector<std::string>& titles) {
    return forum_with_titles({"aB1x"}, titles).notices;
  };
  EXPECT_THAT(notices({"Response, Part I"}), ElementsAre(HasSubstr("no part 2")));
  EXPECT_THAT(notices({"Response (1/n)", "Thank you"}), ElementsAre(HasSubstr("no part 2")));
  EXPECT_THAT(notices({"Part 1", "Part 3"}), ElementsAre(HasSubstr("no part 2")));
  EXPECT_THAT(notices({"Part two"}), ElementsAre(HasSubstr("no part 1")));
  EXPECT_THAT(notices({"Part I of III", "Part II"}), ElementsAre(HasSubstr("one of 3 parts")));
  EXPECT_THAT(notices({"Part I", "Part II"}), IsEmpty());
  EXPECT_THAT(notices({"Part I", "Response (cont'd)"}), IsEmpty());
  EXPECT_THAT(notices({"Response (1/1)"}), IsEmpty());
}

TEST(ForumNotes, RefusesAForumOfTooManyReviews) {
  std::vector<Json> notes;
  for (int i = 0; i <= 100; ++i) notes.push_back(forum_review(std::to_string(i)));
  EXPECT_THAT(refusal([&] { forum_of(notes); }), HasSubstr("limit of 100 reviews"));
}

}  // namespace
}  // namespace argmine::tests
