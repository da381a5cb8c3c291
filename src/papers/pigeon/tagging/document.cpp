#include "papers/pigeon/tagging/document.h"

namespace argmine::reviews::pigeon {

Labels Labels::of(const ArgumentPairs& gold) {
  Labels labels;
  for (const std::size_t side : sides) {
    for (const Argument& argument : (side == review_side ? gold.review : gold.rebuttal).arguments)
      labels.arguments[side].push_back({argument.first, argument.last});
  }
  for (const ArgumentPair& pair : gold.pairs)
    labels.pairs.insert(
        {labels.arguments[review_side][pair.review], labels.arguments[rebuttal_side][pair.rebuttal]});
  return labels;
}

std::vector<Range> Labels::partners(std::size_t side, Range argument) const {
  std::vector<Range> found;
  for (const RangePair& pair : pairs) {
    if (pair[side] == argument) found.push_back(pair[other(side)]);
  }
  return found;
}

Table Labels::cells(const std::array<std::size_t, 2>& sizes) const {
  Table table{sizes[review_side], sizes[rebuttal_side]};
  for (const auto& [point, reply] : pairs) {
    for (std::size_t i = point.first; i <= point.last; ++i) {
      for (std::size_t j = reply.first; j <= reply.last; ++j) table(i, j) = 1;
    }
  }
  return table;
}

}  // namespace argmine::reviews::pigeon
