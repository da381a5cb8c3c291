#pragma once

#include <vector>

#include "discourse/reading.h"
#include "papers/dbap/evidence_graph/word_clusters.h"
#include "trees/crf/linear.h"

namespace argmine::trees::evidence_graph {

struct TextFeatures {
  std::vector<Features> units;
  std::vector<Features> pairs;  // units x heads; empty on the diagonal
};

// Each has this many dense features, of which the first is always 1.
constexpr std::size_t dense_features = 4;

// Without `cues` this is the paper's "-Cues", and with empty `clusters` its "-BC".
TextFeatures features_of(const discourse::Reading& reading, const std::vector<Span>& spans, bool cues,
                         const WordClusters& clusters);

}  // namespace argmine::trees::evidence_graph
