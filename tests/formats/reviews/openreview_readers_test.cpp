// A forum gives up only what passed between the authors and the reviewers.
#include "forum_notes.h"

namespace argmine::tests {
namespace {

using formats::Forum;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Json secret_note(const std::string& parent, const std::string& kind, const std::string& signer) {
  return forum_note("c", parent, kind, signer, {{"title", "SECRET title"}, {"comment", "SECRET words"}});
}

void expect_named_but_not_quoted(const Forum& forum, const std::string& name) {
  EXPECT_THAT(all_words(forum), Not(HasSubstr("SECRET")));
  EXPECT_THAT(forum.notices, ElementsAre(AllOf(HasSubstr(name), HasSubstr("was not used"))));
}

TEST(ForumReaders, SkipsANoteThatItsReviewerCannotRead) {
  const Json note = secret_note("aB1x", "Official_Comment", "Authors");
  for (const Json& hidden :
       {read_by(note, {"Area_Chairs", "Authors"}),
        read_by(note, {"Ethics_Reviewers", "Senior_Program_Committee"}), read_by(note, {"Reviewer_cD2y"}),
        read_by(note, {"Reviewers/Unsubmitted"}),
        with_member(note, "readers", {"Example.org/2025/Submission8/Reviewers", "Example.org/2025"}),
        with_member(read_by(note, {"everyone"}), "nonreaders", paper_groups({"Reviewers"})),
        with_member(read_by(note, {"Reviewers"}), "nonreaders", paper_groups({"Reviewer_aB1x"})),
        read_by(secret_note("f", "Official_Comment", "Authors"), {"Area_Chairs"})}) {
    SCOPED_TRACE(hidden.dump());
    expect_named_but_not_quoted(forum_of({forum_review("aB1x"), forum_review("cD2y"), hidden}), "note c");
  }
}

TEST(ForumReaders, APrivateVenueWorks) {
  for (const char* group :
       {"Reviewers", "Reviewers/Submitted", "Reviewer_aB1x", "Reviewers_and_Higher", "~"}) {
    const Json reply = with_member(read_by(forum_reply("a", "aB1x"), {"Authors", group}), "nonreaders",
                                   paper_groups({"Reviewers/Unsubmitted"}));
    const Forum forum = forum_of({read_by(forum_review("aB1x"), {"Authors", "Area_Chairs"}), reply});
    EXPECT_THAT(note_ids(forum.reviews.at(0).replies), ElementsAre("a")) << group;
    EXPECT_THAT(forum.notices, IsEmpty());
  }
  const Forum renamed = forum_of({with_member(forum_review("r"), "signatures", paper_groups({"Juror_aB1x"})),
                                  read_by(forum_reply("a", "r"), {"Jurors"})});
  EXPECT_THAT(note_ids(renamed.reviews.at(0).replies), ElementsAre("a"));
}

TEST(ForumReaders, AConfidentialKindNeedsNoReaders) {
  for (const char* kind : {"Author_AC_Confidential_Comment", "Author-Editor_Confidential_Comment",
                           "Review_Issue_Report", "Letter_to_Area_Chair", "Review_Rating"}) {
    SCOPED_TRACE(kind);
    expect_named_but_not_quoted(forum_of({forum_review("aB1x"), secret_note("aB1x", kind, "Authors")}),
                                "note c");
  }
  const Json asked =
      forum_note("q", "aB1x", "Confidential_Comment", "Area_Chair_zz99", {{"comment", "SECRET?"}});
  expect_named_but_not_quoted(
      forum_of({forum_review("aB1x"), asked, secret_note("q", "Official_Comment", "Authors")}), "note c");
}

TEST(ForumReaders, AGeneralNoteGoesToThoseWhoMayReadIt) {
  Json by_field = forum_reply("b", "f");
  by_field["content"]["comment"]["readers"] = paper_groups({"Reviewer_cD2y"});
  for (const Json& note : {read_by(forum_reply("a", "f"), {"Reviewer_cD2y"}), by_field}) {
    const Forum forum = forum_of({forum_review("aB1x"), forum_review("cD2y"), note});
    EXPECT_THAT(forum.general.at(0).readers, ElementsAre(1));
    EXPECT_THAT(forum.general.at(0).addressees, ElementsAre(1));
  }
}

TEST(ForumReaders, SkipsFieldsForTheChairs) {
  for (const char* name : {"confidential_comments", "Comments to Area Chair", "note_for_the_editor",
                           "remarks_(not_shown_to_authors)", "comments_to_AC"}) {
    const Forum forum =
        forum_of({forum_review("aB1x", {{name, "SECRET words that the chair alone may see."}})});
    expect_named_but_not_quoted(forum, name);
    EXPECT_EQ(forum.reviews.at(0).text, "Lemma 2 has no proof.");
  }
  for (const char* name : {"further_remarks", "recommendation"}) {
    Json review = forum_review("aB1x", {{name, "SECRET words that the chair alone may see."}});
    review["content"][name]["readers"] = paper_groups({"Area_Chairs", "Reviewers"});
    expect_named_but_not_quoted(forum_of({review}), name);
  }
  Json reply = forum_reply("a", "aB1x");
  reply["content"]["aside"] = {{"value", "SECRET words that the chair alone may see."},
                               {"readers", paper_groups({"Area_Chairs", "Authors"})}};
  const Forum forum = forum_of({forum_review("aB1x"), reply});
  expect_named_but_not_quoted(forum, "aside");
  EXPECT_EQ(forum.reviews.at(0).replies.at(0).text, "We added a");
}

TEST(ForumReaders, AReviewersLastOpenNoteIsTheFollowUp) {
  const Json open = forum_note("o", "aB1x", "Official_Comment", "Reviewer_aB1x", {{"comment", "Thanks."}});
  const Json later = secret_note("aB1x", "Official_Comment", "Reviewer_aB1x");
  for (const Json& hidden : {read_by(later, {"Area_Chairs", "Reviewers"}),
                             with_member(later, "nonreaders", paper_groups({"Authors"})),
                             secret_note("f", "Reviewer_AC_Confidential_Comment", "Reviewer_aB1x")}) {
    const Forum forum = forum_of({forum_review("aB1x"), open, hidden});
    expect_named_but_not_quoted(forum, "note c");
    EXPECT_EQ(forum.reviews.at(0).follow_up, "Thanks.");
  }
}

TEST(ForumReaders, AReviewThatIsHeldBackIsUsedOnlyIfAllAre) {
  const Json held =
      read_by(forum_review("cD2y", {{"summary", "SECRET words on the paper."}}), {"Area_Chairs"});
  expect_named_but_not_quoted(forum_of({forum_review("aB1x"), held}), "review cD2y");
  const Forum early = forum_of({held});
  EXPECT_EQ(early.reviews.size(), 1U);
  EXPECT_THAT(early.notices, ElementsAre(HasSubstr("the authors cannot read the reviews")));
}

}  // namespace
}  // namespace argmine::tests
