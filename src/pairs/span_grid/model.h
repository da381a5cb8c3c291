#pragma once

#include <memory>
#include <vector>

#include "learning/model_folder.h"
#include "pairs/pair_model.h"
#include "pairs/span_grid/decoder.h"
#include "pairs/span_grid/features.h"
#include "pairs/span_grid/network.h"

namespace argmine::pairs {

using Ensemble = std::vector<std::shared_ptr<SpanGrid>>;

// The members' mean probability of each span, laid out as the semi-Markov CRF's.
std::vector<float> span_marginals(const Ensemble& members, const std::vector<SpanGrid::State>& states,
                                  const Features& features);

// Our own pair model: a few span grids trained from different seeds, whose probabilities are averaged.
class SpanGridModel : public PairModel {
 public:
  // With no members yet.
  SpanGridModel(learning::Recipe recipe, FeatureReader reader);
  SpanGridModel(const learning::StoredModel& stored, std::shared_ptr<const encoder::Encoder> encoder);

  ArgumentPairs predict(const Passage& review, const Passage& rebuttal) const override;
  Decoded predict(const Ensemble& ensemble, const Passage& review, const Passage& rebuttal,
                  const Features& features) const;

  learning::StoredModel store() const;

  learning::Recipe recipe;
  FeatureReader reader;
  Thresholds thresholds;
  Calibration calibration;
  Ensemble members;
  int threads = 1;  // for the members of one prediction
};

// The encoder for a span grid, or null where `name` is empty. Training asks for the cached one.
std::shared_ptr<const encoder::Encoder> open_span_grid_encoder(
    const std::optional<encoder::EncoderName>& name, const learning::Recipe& recipe, const Options& options,
    bool cached);

}  // namespace argmine::pairs
