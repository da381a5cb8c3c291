#pragma once

#include "papers/pigeon/tagging/bioes.h"
#include "papers/pigeon/tagging/document.h"

namespace argmine::reviews::pigeon {

// A document's arguments and pairs, and the three ways in which the networks arrive at the pairs.
struct Extraction {
  // For each side's arguments: what a pair tagger found in the other passage.
  using Partners = std::array<std::map<Range, Tagging>, 2>;

  // The paper's way: the union of both directions' best spans. Our results hold no overlapping arguments, so
  // such a span stands for each argument of which it covers more than half.
  void pair_by_union(const Partners& partners);
  // A pair's link is the probability that the sentences of each lie in the other's partners, averaged over
  // both directions. It is taken if that times both arguments' own probabilities is `least` or more.
  void pair_by_marginals(const Partners& partners, double least);
  // Spans pair when most of their cells have a probability above `least`.
  void pair_by_cells(const Table& cells, double least);

  ArgumentPairs to_result(const Passage& review, const Passage& rebuttal) const;

  std::array<Spans, 2> arguments;
  std::map<RangePair, float> links;  // that the two belong together, given their bounds
  std::map<Range, float> answered;   // for each point
};

}  // namespace argmine::reviews::pigeon
