// How a document reaches the model: layout, roles, numbering, and the rewrites that training adds.
#include "formats/reviews/pairs_json.h"
#include "helpers.h"
#include "reviews/outline/numbering.h"
#include "reviews/training/corpus.h"
#include "reviews/training/rewrites.h"

namespace argmine::reviews {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Outline outline(const std::string& text) { return read_outline(Passage::from_text(text)); }

// For each rebuttal sentence, the review sentences whose written number it cites.
std::vector<std::string> cited(const std::string& review_text, const std::string& rebuttal_text) {
  const Outline review = outline(review_text);
  const Outline rebuttal = outline(rebuttal_text);
  const Numbering numbering(review, rebuttal, find_roles(review, rebuttal));
  std::vector<std::string> found(rebuttal.size());
  for (std::size_t j = 0; j < rebuttal.size(); ++j) {
    for (std::size_t i = 0; i < review.size(); ++i)
      found[j] += numbering.match(i, j).written > 0 ? review[i].plain : "";
  }
  return found;
}

formats::PairRecord labelled() {
  return formats::from_pairs_json(parse_json(R"({
      "review": {"text": "A fine paper.\n\n1. The method is far too slow. It needs a week.\n2. The code is not public.",
                 "arguments": [{"first": 1, "last": 2}, {"first": 3, "last": 3}]},
      "rebuttal": {"text": "Thanks.\n\n1. We made it faster.\n\n2. We will share it.",
                   "arguments": [{"first": 1, "last": 1}, {"first": 2, "last": 2}]},
      "pairs": [{"review": 0, "rebuttal": 0}, {"review": 1, "rebuttal": 1}]})"));
}

TEST(Outline, SetsMarkupApartFromWords) {
  const Outline read =
      outline("## Cons\n\n> **1.** The \\textbf{cafe\u0301} at https://example.org is slow. It\u00a0is.");
  ASSERT_EQ(read.size(), 3U);
  EXPECT_TRUE(read[0].heading);
  EXPECT_EQ(read[1].plain, "The café at link is slow.");
  EXPECT_EQ(read[1].breaks, 2);
  EXPECT_EQ(read[2].plain, "It is.");
  EXPECT_TRUE(read[2].on_quoted_line);
}

TEST(Outline, CountsALineBreakInAGivenSentenceAsLayout) {
  const Outline read = read_outline(Passage::from_sentences({"One.", "Two.\n", "", "\nThree."}));
  EXPECT_EQ(read[1].breaks, 0);
  EXPECT_EQ(read[3].breaks, 2);
}

TEST(Roles, TellAnswersFromQuotationsHeadingsAndPlaceholders) {
  const Outline review = outline("The method is far too slow. Fix the typo in line 3.");
  const auto role = [&](const std::string& text) { return find_roles(review, outline(text)).at(0); };
  for (const auto* text : {"> The method is far too slow.", "Q1: \"the method is far too slow\"", "### Speed",
                           "**Speed of the method**", "Response:"}) {
    EXPECT_EQ(role(text), Role::lead_in) << text;
  }
  for (const auto* text : {"TODO", "W1: TBD", "Response: ...", "[answer here]",
                           "TODO: rerun with five seeds.", "To be written."}) {
    EXPECT_EQ(role(text), Role::placeholder) << text;
  }
  for (const auto* text :
       {"Fixed", "Added.", "No.", "\"Fix the typo in line 3\": done", "> We now cache the states."}) {
    EXPECT_EQ(role(text), Role::content) << text;
  }
}

TEST(Numbering, FollowsListsThatRestart) {
  const std::string review =
      "Strengths:\n1. Clear.\n\nWeaknesses:\n1. Slow.\n2. Small.\n\nQuestions:\n1. Why?\n2. How?";
  EXPECT_THAT(cited(review, "Q1: Because. It is so.\n\n**W1 & Q2** Thus.\n\nW2: TODO\n\nThanks."),
              ElementsAre("Why?", "Why?", "Slow.How?", "Small.", ""));
  EXPECT_THAT(cited(review, "1. Fast.\n2. Large.\n1. Because."), ElementsAre("Slow.", "Small.", "Why?"));
  EXPECT_THAT(cited(review, "Questions:\n2. Thus."), ElementsAre("", "How?"));
  EXPECT_THAT(cited("Weaknesses:\n- Slow.\n- Small.", "Regarding W2, it is large."), ElementsAre("Small."));
}

TEST(Rewrites, CarryTheLabelsIntoEveryLayout) {
  for (const Layout layout : {Layout::given, Layout::running, Layout::wrapped, Layout::flat}) {
    const ArgumentPairs document = to_document(render(Script(labelled()), layout));
    EXPECT_EQ(document.review.arguments.at(1).text, "2. The code is not public.");
    EXPECT_EQ(document.pairs.size(), 2U);
    EXPECT_EQ(document.review.text.find('\n') == std::string::npos, layout == Layout::flat);
  }
}

TEST(Rewrites, DeleteRepliesAndKeepTheirQuotations) {
  Script script(labelled());
  Random random({1});
  quote_points(script, random);
  delete_replies(script, 1, random);
  const ArgumentPairs document = to_document(render(script, Layout::running));
  EXPECT_THAT(document.rebuttal.text, HasSubstr("The code is not public."));
  EXPECT_THAT(document.rebuttal.text, Not(HasSubstr("share")));
  EXPECT_THAT(document.unanswered(), ElementsAre(0, 1));
}

TEST(Rewrites, LeaveOpenTheBoundsOfACoarseLabel) {
  Script script(labelled());
  script.rows[review_side] = {{U"Cons:\nIt is slow.", 0, 0}, {U"Very slow.\nQuestions:", 0, 0}};
  script.open_bounds = true;
  const GoldSpan span = render(script, Layout::running).spans[review_side].at(0);
  EXPECT_EQ(span.range, (Range{0, 3}));
  EXPECT_EQ(span.latest_first, 1U);
  EXPECT_EQ(span.earliest_last, 2U);
}

TEST(Folds, KeepASubmissionTogether) {
  Records records(12, labelled());
  for (std::size_t d = 0; d < records.size(); ++d) {
    records[d].submission = std::to_string(d % 6);
    records[d].document.review.text += std::to_string(d);
  }
  const std::vector<std::size_t> folds = assign_folds(records, 3, 1);
  for (std::size_t d = 0; d < 6; ++d) EXPECT_EQ(folds[d], folds[d + 6]);
  EXPECT_EQ(std::ranges::count(folds, 0), 4);
  EXPECT_NE(assign_folds(records, 3, 2), folds);

  // Another corpus has the same review under another name, and a second review of that paper.
  Records held_out = {records[0]};
  held_out[0].submission = "elsewhere";
  drop_overlap(records, held_out);
  EXPECT_EQ(records.size(), 10U);
}

}  // namespace
}  // namespace argmine::reviews
