#include "report/point_rows.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "report/pair_wording.h"
#include "text/list_marks.h"
#include "text/unicode.h"

namespace argmine::report {

PointRows::PointRows(const Thread& thread) : open(still_to_answer(thread)) {
  for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
    std::vector<PointRow>& rows = of_review.emplace_back();
    for (const Argument& point : thread.reviews[r].review.arguments) {
      const bool numbered = thread.kind != Thread::Kind::pair;
      rows.push_back({.place = {r, rows.size()},
                      .point = &point,
                      .number = numbered ? point.number : std::to_string(rows.size() + 1),
                      .state = point.kind == PointKind::praise ? "praise" : "answered"});
    }
    for (const ArgumentPair& pair : thread.reviews[r].pairs)
      rows.at(pair.review).replies.push_back(pair.rebuttal);
  }
  const bool replied = has_replies(thread);
  for (const OpenPoint& item : open) {
    PointRow& row = of_review[item.place.review][item.place.point];
    row.gap = item.gap;
    row.state = replied ? gap_wording(item.gap) : "to answer";
  }
  for (const std::vector<PointPlace>& group : thread.groups) {
    for (const PointPlace place : group) {
      for (const PointPlace other : group) {
        if (other != place) of_review[place.review][place.point].also_raised.push_back(at(other).number);
      }
    }
  }
}

bool has_replies(const Thread& thread) {
  return thread.kind == Thread::Kind::letter || std::ranges::any_of(thread.reviews, [](const auto& review) {
           return !review.rebuttal.sentences.empty();
         });
}

std::string title_of(const Thread& thread) {
  static constexpr std::array<std::string_view, 5> kinds = {
      "Review and rebuttal", "Points to answer", "Reviews and draft reply", "Response letter", "Forum"};
  if (!thread.title.empty()) return thread.title;
  const std::string id = thread.kind == Thread::Kind::pair ? thread.reviews.at(0).id : thread.forum;
  return fmt::format("{}{}{}", kinds.at(static_cast<std::size_t>(thread.kind)), id.empty() ? "" : ": ", id);
}

std::string reviewer_of(const ArgumentPairs& review) {
  return review.reviewer.empty() ? "Review" : review.reviewer;
}

std::string tally(const std::vector<PointRow>& rows) {
  std::vector<std::string> parts;
  std::size_t points = 0;
  const std::array<std::string_view, 6> states = {"answered",
                                                  gap_wording(Gap::elsewhere),
                                                  gap_wording(Gap::unsure),
                                                  gap_wording(Gap::unanswered),
                                                  gap_wording(Gap::left_out),
                                                  "to answer"};
  for (const std::string_view state : states) {
    const std::size_t count = std::ranges::count(rows, state, &PointRow::state);
    if (count > 0 && state == states.back()) return counted(count, "point") + " to answer";
    if (count > 0) parts.push_back(fmt::format("{} {}", count, state));
    points += count;
  }
  if (points == 0) return "No point that asks for an answer was found";
  return fmt::format("{}: {}", counted(points, "point"), fmt::join(parts, ", "));
}

std::string name_of(const PointRow& row) {
  if (row.number.empty()) return "Praise";
  return text::is_digit(row.number[0]) ? "Point " + row.number : row.number;
}

std::string sentence_text(const Passage& passage, std::size_t sentence) {
  return text::to_utf8(text::slice(text::to_utf32(passage.text), passage.sentences.at(sentence)));
}

bool lies_in(const std::vector<Argument>& arguments, std::size_t sentence) {
  return std::ranges::any_of(arguments, [&](const Argument& argument) {
    return argument.first <= sentence && sentence <= argument.last;
  });
}

std::vector<std::size_t> pressing_sentences(const ArgumentPassage& review) {
  const std::u32string wide = text::to_utf32(review.text);
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < review.labels.size(); ++i) {
    if (review.labels[i].action == "request" ||
        (review.labels[i].polarity == "negative" &&
         text::read_list_mark(text::slice(wide, review.sentences[i])).present()))
      found.push_back(i);
  }
  return found;
}

std::vector<std::string> stray_requests(const ArgumentPairs& document) {
  std::vector<std::string> requests;
  for (const std::size_t i : pressing_sentences(document.review)) {
    if (!lies_in(document.review.arguments, i) && !lies_in(document.dismissed, i))
      requests.push_back(sentence_text(document.review, i));
  }
  return requests;
}

}  // namespace argmine::report
