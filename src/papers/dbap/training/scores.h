#pragma once

#include <array>

#include "metrics/tree_scores.h"
#include "papers/dbap/example.h"
#include "support/json.h"

namespace argmine::trees::dbap {

// A biaffine parser's scores, pooled over texts.
class Scores {
 public:
  explicit Scores(bool end_to_end) : end_to_end_(end_to_end) {}

  void add(const Example& example, const std::vector<Arc>& predicted);

  // On gold units: cc, ro, fu, at, uas and las. End to end, the paper's protocol has the keys "same_arg_...",
  // and the fair one, which scores the merged units against the gold ones, has "end_to_end_...".
  Json to_json() const;

 private:
  bool end_to_end_;
  metrics::TreeScores arcs_;
  metrics::TreeScores merged_;
  // Without the units that are "same-arg" in the gold tree.
  metrics::Counts labelled_;
  std::array<metrics::Counts, label_count> labels_;
};

}  // namespace argmine::trees::dbap
