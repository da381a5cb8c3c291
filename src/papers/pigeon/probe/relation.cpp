#include "papers/pigeon/probe/relation.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace argmine::reviews::pigeon {
namespace {

// Nothing can be counted until the block's range is known. Past this many word pairs, the rest are measured
// a second time rather than kept.
constexpr std::size_t most_values_kept = 20'000'000;

void count_block(const WordMatrix& words, Span rows, Span columns, std::size_t reach, double sigma,
                 Table& relation) {
  const auto for_each_pair = [&](const auto& visit) {
    for (std::size_t i = rows.start; i < rows.end; ++i) {
      for (std::size_t j = std::max(columns.start, i + 1); j < columns.end && j - i <= reach; ++j)
        visit(i, j);
    }
  };
  float lowest = INFINITY, highest = -INFINITY;
  std::deque<Table> kept;
  std::size_t values = 0;
  for_each_pair([&](std::size_t i, std::size_t j) {
    Table matrix = words(i, j);
    for (const float value : matrix.values) {
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
    values += 1 + matrix.values.size();
    if (values <= most_values_kept) kept.push_back(std::move(matrix));
  });
  if (highest <= lowest) return;
  const auto similar = [&](float value) { return (value - lowest) / (highest - lowest) > sigma; };  // Eq. 2
  std::size_t next = 0;
  for_each_pair([&](std::size_t i, std::size_t j) {
    const Table matrix = next < kept.size() ? std::move(kept[next++]) : words(i, j);
    relation(i, j) = relation(j, i) =
        static_cast<float>(std::ranges::count_if(matrix.values, similar));  // Eq. 3
  });
}

}  // namespace

Table relation_matrix(const WordMatrix& words, std::size_t review, std::size_t rebuttal,
                      const RelationSettings& settings) {
  const Span first{0, review}, second{review, review + rebuttal};
  Table relation{second.end, second.end};
  count_block(words, first, first, settings.reach, settings.sigma, relation);
  count_block(words, first, second, SIZE_MAX, settings.sigma, relation);
  count_block(words, second, second, settings.reach, settings.sigma, relation);
  return relation;
}

}  // namespace argmine::reviews::pigeon
