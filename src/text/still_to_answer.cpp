#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include "argmine/thread.h"

namespace argmine {
namespace {

std::optional<Gap> gap_of(const ArgumentPairs& document, std::size_t index) {
  const Argument& point = document.review.arguments[index];
  if (point.kind == PointKind::praise) return std::nullopt;
  if (point.left_out) return Gap::left_out;
  if (point.status == Status::unanswered) return Gap::unanswered;
  std::size_t replies = 0;
  std::size_t pointers = 0;
  for (const ArgumentPair& pair : document.pairs) {
    if (pair.review != index) continue;
    ++replies;
    if (!document.rebuttal.arguments[pair.rebuttal].refers_to.empty()) ++pointers;
  }
  if (replies > 0 && pointers == replies && !point.corrected) return Gap::elsewhere;
  return point.status == Status::unsure ? std::optional(Gap::unsure) : std::nullopt;
}

int urgency(Gap gap, PointKind kind) {
  if (gap == Gap::left_out || gap == Gap::unanswered) return kind == PointKind::remark ? 3 : 0;
  return gap == Gap::unsure ? 2 : 4;
}

std::vector<OpenPoint> in_order(std::span<const ArgumentPairs> reviews,
                                const std::vector<std::vector<PointPlace>>& groups) {
  std::map<PointPlace, int> others;
  for (const auto& group : groups) {
    for (const PointPlace place : group) others[place] = static_cast<int>(group.size()) - 1;
  }
  std::vector<OpenPoint> open;
  for (std::size_t r = 0; r < reviews.size(); ++r) {
    for (std::size_t i = 0; i < reviews[r].review.arguments.size(); ++i) {
      if (const auto gap = gap_of(reviews[r], i)) open.push_back({{r, i}, *gap});
    }
  }
  std::ranges::stable_sort(open, {}, [&](const OpenPoint& item) {
    const PointKind kind = reviews[item.place.review].review.arguments[item.place.point].kind;
    return std::tuple(urgency(item.gap, kind), kind == PointKind::remark, -others[item.place]);
  });
  return open;
}

}  // namespace

std::vector<OpenPoint> still_to_answer(const Thread& thread) {
  return in_order(thread.reviews, thread.groups);
}

std::vector<OpenPoint> still_to_answer(const ArgumentPairs& document) { return in_order({&document, 1}, {}); }

}  // namespace argmine
