#pragma once

#include <vector>

#include "trees/crf/linear.h"

namespace argmine::trees::evidence_graph {

struct ElasticNet {
  double penalty = 0;   // on the mean loss
  double l1_share = 0;  // below 1
  int iterations = 0;
};

// Logistic regression in which the two classes weigh the same. Feature 0 must be 1 in every row: it is the
// intercept, and has no penalty. Cases of one class alone give a classifier that is sure of that class.
Classifier fit_balanced(const std::vector<Classifier::Case>& cases, std::size_t features,
                        const ElasticNet& net);

}  // namespace argmine::trees::evidence_graph
