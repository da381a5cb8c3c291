#pragma once

#include <memory>
#include <vector>

#include "learning/model_folder.h"
#include "reviews/pair_model.h"
#include "reviews/span_grid/decoder.h"
#include "reviews/span_grid/features.h"
#include "reviews/span_grid/network.h"

namespace argmine::reviews {

using Ensemble = std::vector<SpanGrid>;

// The members' mean probability of each span, laid out as the semi-Markov CRF's.
std::vector<float> span_marginals(const Ensemble& members, const std::vector<SpanGrid::State>& states,
                                  const Features& features);

// The table among a model's weights, or an empty one.
WordTable stored_word_table(const learning::Weights& weights);
void store_word_table(const WordTable& table, learning::Weights& weights);

// Our own pair model: a few span grids trained from different seeds, whose probabilities are averaged.
class SpanGridModel : public PairModel {
 public:
  // With no members yet.
  SpanGridModel(learning::Recipe recipe, FeatureReader reader);
  SpanGridModel(const learning::StoredModel& stored, encoder::SpanEncoder encoder);

  ArgumentPairs predict(const Passage& review, const Passage& rebuttal) const override;
  // Each of the `required` stretches of the review becomes a point, unless one touches it.
  Decoded predict(const Ensemble& ensemble, const Passage& review, const Passage& rebuttal,
                  const Features& features, std::span<const Range> required = {}) const;

  // With the members' weights, which training holds.
  learning::StoredModel store(learning::Weights weights) const;

  learning::Recipe recipe;
  FeatureReader reader;
  Thresholds thresholds;
  Calibration calibration;
  Ensemble members;
  int threads = 1;  // for the members of one prediction
};

}  // namespace argmine::reviews
