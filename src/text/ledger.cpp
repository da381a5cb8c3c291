#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "argmine/thread.h"

namespace argmine {

// report/web/standings.js does the same after a correction in the browser.
std::vector<LedgerRow> ledger_of(const Thread& thread) {
  std::set<PointPlace> open;
  for (const OpenPoint& item : still_to_answer(thread)) open.insert(item.place);
  const auto standing_of = [&](PointPlace place) {
    const std::string& outcome = thread.point(place).outcome;
    return open.contains(place)                             ? Standing::open
           : outcome == "promised"                          ? Standing::promised
           : outcome == "declined" || outcome == "disputed" ? Standing::refused
                                                            : Standing::done;
  };
  std::map<PointPlace, PointPlace> leaders;
  for (const std::vector<PointPlace>& group : thread.groups) {
    for (const PointPlace place : group) leaders[place] = std::ranges::min(group);
  }
  std::map<PointPlace, std::vector<PointPlace>> concerns;
  for (std::size_t r = 0; r < thread.reviews.size(); ++r) {
    for (std::size_t i = 0; i < thread.reviews[r].review.arguments.size(); ++i) {
      const PointPlace place{r, i};
      if (thread.point(place).kind != PointKind::praise)
        concerns[leaders.contains(place) ? leaders[place] : place].push_back(place);
    }
  }
  std::vector<LedgerRow> rows;
  for (auto& [leader, points] : concerns) {
    std::ranges::stable_sort(points, {}, [&](PointPlace place) {
      return std::pair(standing_of(place), thread.point(place).status == Status::unsure);
    });
    rows.push_back({standing_of(points.front()), points});
  }
  // By the label model, a slight point is about clarity, or neither asks nor criticises.
  const auto is_slight = [&](PointPlace place) {
    return thread.point(place).aspect == "clarity" || thread.point(place).kind == PointKind::remark;
  };
  std::ranges::stable_sort(rows, {}, [&](const LedgerRow& row) {
    const Argument& first = thread.point(row.points.front());
    return std::tuple(row.standing, std::ranges::all_of(row.points, is_slight),
                      first.status == Status::unsure, -std::ssize(row.points),
                      -static_cast<std::ptrdiff_t>(first.span.size()));
  });
  return rows;
}

}  // namespace argmine
