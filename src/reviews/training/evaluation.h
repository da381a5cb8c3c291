#pragma once

#include <string>
#include <vector>

#include "metrics/pairs.h"
#include "reviews/training/corpus.h"

namespace argmine::reviews {

// The ways in which a corpus can be shown to a model, as users might bring it. The unchanged one is first.
const std::vector<std::string>& gold_variants();

Json evaluate_model(const PairMiner& miner, const Records& gold, const std::string& variant);

// Predictions are matched to the gold records by id, or in order where the ids differ.
Json evaluate_predictions(const Records& predictions, const Records& gold);

}  // namespace argmine::reviews
