#pragma once

#include <optional>
#include <string>
#include <vector>

#include "argmine/thread.h"

// A thread's points as the HTML, Markdown and CSV reports all list them.
namespace argmine::report {

struct PointRow {
  PointPlace place;
  const Argument* point = nullptr;
  std::string number;      // "R1.2" in a thread, else "2"; empty for praise that has none
  std::optional<Gap> gap;  // why it needs attention
  std::string state;       // "answered", "praise", "to answer", or the gap in words
  std::vector<std::size_t> replies;
  std::vector<std::string> also_raised;  // the numbers of other reviewers' points like it
};

struct PointRows {
  // It points into the thread.
  explicit PointRows(const Thread& thread);

  const PointRow& at(PointPlace place) const { return of_review.at(place.review).at(place.point); }

  std::vector<std::vector<PointRow>> of_review;
  std::vector<OpenPoint> open;  // the most pressing first
};

// Whether the authors' side was given at all. Without it, "unanswered" would be no finding.
bool has_replies(const Thread& thread);

// The forum's title, the document's id, or what kind of thread it is.
std::string title_of(const Thread& thread);
// "Reviewer 2", or "Review".
std::string reviewer_of(const ArgumentPairs& review);

// "6 points: 4 answered, 1 unsure, 1 unanswered". Praise is not counted.
std::string tally(const std::vector<PointRow>& rows);

// "Point 2", "R1.2" or "Praise".
std::string name_of(const PointRow& row);

// The text of one of a passage's sentences.
std::string sentence_text(const Passage& passage, std::size_t sentence);

// Whether any of the arguments holds the sentence.
bool lies_in(const std::vector<Argument>& arguments, std::size_t sentence);

// The indexes of the sentences that ask or criticise.
std::vector<std::size_t> pressing_sentences(const ArgumentPassage& review);
// Those that lie in no point, and that the user has not dismissed. The pair model may miss a point, above all
// one that the rebuttal skips.
std::vector<std::string> stray_requests(const ArgumentPairs& document);
constexpr std::string_view stray_requests_title =
    "Check these too: they ask or criticise, but lie in no point";

}  // namespace argmine::report
