#pragma once

#include <cstdint>

#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

struct RelationSettings {
  double sigma = 0.5;
  // Within a passage, only sentences up to this far apart are compared. The paper compares all, and a limit
  // changes the minimum and maximum of Eq. 2.
  std::size_t reach = SIZE_MAX;
};

// The sentence-level relation matrix R (Eq. 2 and 3), over the review's sentences and then the rebuttal's.
// It counts the word pairs above sigma, once each of its three blocks is min-max normalised. It is
// symmetric, with zeros on the diagonal; the observed word is always in the earlier sentence.
Table relation_matrix(const WordMatrix& words, std::size_t review, std::size_t rebuttal,
                      const RelationSettings& settings);

}  // namespace argmine::reviews::pigeon
