#pragma once

#include <vector>

#include "metrics/tree_scores.h"
#include "support/json.h"
#include "trees/parser.h"
#include "trees/training/fitting.h"

namespace argmine::trees {

void add_scores(const metrics::TreeScores& scores, const std::string& prefix, Json& out);

// The scores from the gold units, and then from running text under keys that start with "end_to_end_".
Json score_model(const Model& model, const Reader& reader, const std::vector<const Lesson*>& lessons);

// A shipped model is not scored on the `known` texts that it was trained on, and any other only with a
// notice.
bool must_leave_out(const Parser& parser, std::size_t known, std::size_t all);

Json evaluate(const Parser& parser, Corpus gold);
// Scores trees that were parsed before, paired by id.
Json evaluate(const std::vector<ArgumentTree>& predicted, const Corpus& gold);

}  // namespace argmine::trees
