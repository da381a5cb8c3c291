#include "report/ledger.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "text/unicode.h"

namespace argmine::report {
namespace {

std::string authors_words(const ArgumentPassage& rebuttal, const PointRow& row) {
  if (row.replies.empty()) return "";
  const Argument& reply = rebuttal.arguments[row.replies.front()];
  for (std::size_t i = reply.first; i <= reply.last && i < rebuttal.labels.size(); ++i) {
    if (rebuttal.labels[i].action != reply.action) continue;
    if (i == reply.first) break;
    return "… " + text::to_utf8(text::slice(text::to_utf32(rebuttal.text),
                                            {rebuttal.sentences[i].start, reply.span.end}));
  }
  return reply.text;
}

}  // namespace

std::string LedgerLine::numbers() const {
  std::vector<std::string> all;
  all.reserve(points.size());
  for (const PointRow* row : points) all.push_back(name_of(*row));
  return fmt::to_string(fmt::join(all, ", "));
}

bool has_ledger(const Thread& thread) { return thread.kind == Thread::Kind::forum && has_replies(thread); }

std::vector<LedgerLine> ledger_lines(const Thread& thread, const PointRows& rows) {
  std::vector<LedgerLine> lines;
  if (!has_ledger(thread)) return lines;
  for (const auto& [standing, places] : ledger_of(thread)) {
    LedgerLine& line = lines.emplace_back(LedgerLine{standing});
    for (const PointPlace place : places) {
      line.points.push_back(&rows.at(place));
      const ArgumentPairs& review = thread.reviews[place.review];
      if (!review.follow_up.empty())
        line.later.push_back(reviewer_of(review) + ", later: " + review.follow_up);
    }
    const PointRow& first = *line.points.front();
    line.state = first.gap || first.point->outcome.empty() ? first.state : first.point->outcome;
    line.words = authors_words(thread.reviews[first.place.review].rebuttal, first);
  }
  return lines;
}

std::string_view standing_wording(Standing standing) {
  constexpr std::array words = {"open", "promised", "declined or disputed", "done or explained"};
  return words.at(static_cast<std::size_t>(standing));
}

std::string ledger_tally(const std::vector<LedgerLine>& lines) {
  std::vector<std::string> counts;
  for (const Standing standing : {Standing::open, Standing::promised, Standing::refused, Standing::done})
    counts.push_back(fmt::format("{} {}", std::ranges::count(lines, standing, &LedgerLine::standing),
                                 standing_wording(standing)));
  return fmt::to_string(fmt::join(counts, ", "));
}

}  // namespace argmine::report
