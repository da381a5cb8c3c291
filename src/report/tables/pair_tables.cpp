#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "formats/reviews/pair_names.h"
#include "formats/reviews/pairs_json.h"
#include "report/ledger.h"
#include "report/pair_wording.h"
#include "report/tables/spreadsheet.h"
#include "text/reply_lengths.h"

namespace argmine::report {
namespace {

Cell rebuttal_cell(const ArgumentPairs& review) {
  return {review.rebuttal.sentences.empty() ? "missing" : "given"};
}

Table::Row point_row(const ArgumentPairs& review, const PointRow& row, std::string_view status,
                     const std::pair<Cell, Cell>& in_ledger) {
  const Argument& point = *row.point;
  std::vector<std::string> replies;
  std::vector<std::string> kinds;
  for (const std::size_t reply : row.replies) {
    replies.push_back(review.rebuttal.arguments[reply].text);
    kinds.push_back(reply_wording(review.rebuttal.arguments[reply]));
  }
  std::erase(kinds, "");
  const bool labelled = !review.review.labels.empty() || point.kind != PointKind::remark;
  return {{{review.id},
           {review.reviewer},
           {row.number},
           cell_of(status),
           probability_cell(point.answered, point.corrected),
           {row.gap ? row.state : ""},
           cell_of(labelled ? formats::point_kind_names.at(static_cast<std::size_t>(point.kind)) : ""),
           {point.text},
           {fmt::to_string(fmt::join(replies, " […] "))},
           {fmt::to_string(fmt::join(kinds, ", "))},
           count_cell(point.span.start),
           count_cell(point.span.end),
           {point.outcome},
           {review.mismatch},
           {point.aspect},
           rebuttal_cell(review),
           in_ledger.first,
           in_ledger.second,
           flag_cell(point.corrected),
           {point.user_note}},
          review.fields};
}

}  // namespace

Table point_table(const Thread& thread) {
  Table table{"Points", {"id",     "reviewer", "point",      "status",   "answered",  "attention", "kind",
                         "text",   "reply",    "reply_kind", "start",    "end",       "outcome",   "mismatch",
                         "aspect", "rebuttal", "ledger_row", "standing", "corrected", "note"}};
  const PointRows rows(thread);
  std::map<PointPlace, std::pair<Cell, Cell>> in_ledger;
  for (std::size_t number = 0; const LedgerLine& line : ledger_lines(thread, rows)) {
    ++number;
    for (const PointRow* row : line.points)
      in_ledger[row->place] = {count_cell(number), cell_of(standing_wording(line.standing))};
  }
  for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
    const ArgumentPairs& review = thread.reviews[r];
    for (const PointRow& row : rows.of_review[r])
      table.rows.push_back(
          point_row(review, row, formats::status_name(row.point->status), in_ledger[row.place]));
    for (Argument point : review.dismissed) {
      point.corrected = true;
      table.rows.push_back(point_row(review, {.point = &point}, "dismissed", {}));
    }
    if (!rows.of_review[r].empty() || !review.dismissed.empty()) continue;
    std::vector<Cell> cells = {{review.id}, {review.reviewer}, {}, {"no points"}};
    cells.resize(std::ranges::find(table.columns, "rebuttal") - table.columns.begin());
    cells.push_back(rebuttal_cell(review));
    table.rows.push_back({cells, review.fields});
  }
  return table;
}

Table review_table(const Thread& thread) {
  Table table{"Reviews",
              {"id", "forum", "reviewer", "rating", "rebuttal", "points", "answered", "unsure", "unanswered",
               "promised", "declined_or_disputed", "mismatch", "longest_reply", "over_limit", "follow_up"}};
  for (const ArgumentPairs& review : thread.reviews) {
    const auto points = [&](const auto& counts) {
      return count_cell(std::ranges::count_if(review.review.arguments, [&](const Argument& point) {
        return point.kind != PointKind::praise && counts(point);
      }));
    };
    // With no rebuttal, nothing was ignored.
    const auto with = [&](Status status) {
      return review.rebuttal.sentences.empty()
                 ? Cell()
                 : points([&](const Argument& point) { return point.status == status; });
    };
    std::size_t longest = 0;
    for (const text::ReplyLength& reply : text::reply_lengths(review))
      longest = std::max(longest, reply.characters);
    table.rows.push_back({{{review.id},
                           {thread.forum},
                           {review.reviewer},
                           {review.rating},
                           rebuttal_cell(review),
                           points([](const Argument&) { return true; }),
                           with(Status::answered),
                           with(Status::unsure),
                           with(Status::unanswered),
                           points([](const Argument& point) { return point.outcome == "promised"; }),
                           points([](const Argument& point) {
                             return point.outcome == "declined" || point.outcome == "disputed";
                           }),
                           {review.mismatch},
                           count_cell(longest),
                           thread.limit == 0 ? Cell() : count_cell(longest - std::min(longest, thread.limit)),
                           {review.follow_up}},
                          review.fields});
  }
  return table;
}

Table ledger_table(const Thread& thread) {
  Table table{
      "Ledger",
      {"forum", "row", "standing", "state", "points", "concern", "authors", "reviewers_later", "note"}};
  const PointRows rows(thread);
  for (const LedgerLine& line : ledger_lines(thread, rows)) {
    table.rows.push_back({{{thread.forum},
                           count_cell(table.rows.size() + 1),
                           cell_of(standing_wording(line.standing)),
                           {line.state},
                           {line.numbers()},
                           {line.first().text},
                           {line.words},
                           {fmt::to_string(fmt::join(line.later, "\n"))},
                           {line.first().user_note}}});
  }
  return table;
}

}  // namespace argmine::report
