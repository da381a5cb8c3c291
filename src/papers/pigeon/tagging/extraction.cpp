#include "papers/pigeon/tagging/extraction.h"

#include <algorithm>
#include <numeric>

#include "text/arguments.h"

namespace argmine::reviews::pigeon {
namespace {

bool covers_most(Range span, Range argument) {
  const Range shared{std::max(span.first, argument.first), std::min(span.last, argument.last)};
  return span.touches(argument) && 2 * shared.size() > argument.size();
}

float mean_inside(const Tagging& tagging, Range range) {
  const auto values = std::span(tagging.inside).subspan(range.first, range.size());
  return std::reduce(values.begin(), values.end()) / static_cast<float>(range.size());
}

}  // namespace

void Extraction::pair_by_union(const Partners& partners) {
  for (const std::size_t side : sides) {
    for (const auto& [argument, tagging] : partners[side]) {
      if (side == review_side) answered[argument] = tagging.any;
      for (const auto& [span, probability] : tagging.spans) {
        for (const auto& [partner, unused] : arguments[other(side)]) {
          if (!covers_most(span, partner)) continue;
          float& link =
              links[side == review_side ? RangePair{argument, partner} : RangePair{partner, argument}];
          link = std::max(link, probability);
        }
      }
    }
  }
}

void Extraction::pair_by_marginals(const Partners& partners, double least) {
  for (const auto& [point, of_point] : partners[review_side]) {
    answered[point] = of_point.any;
    for (const auto& [reply, of_reply] : partners[rebuttal_side]) {
      const float link = (mean_inside(of_point, reply) + mean_inside(of_reply, point)) / 2;
      if (link * arguments[review_side].at(point) * arguments[rebuttal_side].at(reply) >= least)
        links[{point, reply}] = link;
    }
  }
}

void Extraction::pair_by_cells(const Table& cells, double least) {
  for (const auto& [point, of_point] : arguments[review_side]) {
    for (const auto& [reply, of_reply] : arguments[rebuttal_side]) {
      const std::size_t count = point.size() * reply.size();
      std::size_t positive = 0;
      double sum = 0;
      for (std::size_t i = point.first; i <= point.last; ++i) {
        for (std::size_t j = reply.first; j <= reply.last; ++j) {
          positive += cells(i, j) > least ? 1 : 0;
          sum += cells(i, j);
        }
      }
      const auto link = static_cast<float>(sum / static_cast<double>(count));
      answered[point] = std::max(answered[point], link);
      if (2 * positive > count) links[{point, reply}] = link;
    }
  }
}

ArgumentPairs Extraction::to_result(const Passage& review, const Passage& rebuttal) const {
  ArgumentPairs result{"", "", {review}, {rebuttal}};
  std::array<std::map<Range, std::size_t>, 2> indexes;
  for (const std::size_t side : sides) {
    ArgumentPassage& passage = side == review_side ? result.review : result.rebuttal;
    for (const auto& [range, probability] : arguments[side]) {
      indexes[side][range] = passage.arguments.size();
      passage.arguments.push_back({.first = range.first, .last = range.last, .probability = probability});
    }
    text::locate_arguments(passage);
  }
  std::vector<bool> paired(result.review.arguments.size());
  for (const auto& [pair, link] : links) {
    const auto& [point, reply] = pair;
    result.pairs.push_back({indexes[review_side].at(point), indexes[rebuttal_side].at(reply),
                            link * arguments[review_side].at(point) * arguments[rebuttal_side].at(reply)});
    paired[result.pairs.back().review] = true;
  }
  for (const auto& [range, index] : indexes[review_side]) {
    Argument& point = result.review.arguments[index];
    point.answered = answered.contains(range) ? answered.at(range) : 0;
    const bool likely = point.answered >= 0.5;
    point.status = likely != paired[index] ? Status::unsure : likely ? Status::answered : Status::unanswered;
  }
  return result;
}

}  // namespace argmine::reviews::pigeon
