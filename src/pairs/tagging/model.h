#pragma once

#include "learning/model_folder.h"
#include "pairs/pair_model.h"
#include "pairs/tagging/network.h"

namespace argmine::pairs::tagging {

// PIGEON or one of its baselines, as the recipe's `model` says.
class Model final : public PairModel {
 public:
  // Untrained. `cached` is as for open_pair_model.
  Model(const learning::Recipe& recipe, const std::optional<encoder::EncoderName>& name,
        const Options& options, bool cached);

  void load(const learning::Weights& weights);
  learning::StoredModel store() const;

  ArgumentPairs predict(const Passage& review, const Passage& rebuttal) const override;
  Extraction extract(const Document& document) const;

  learning::Recipe recipe;
  Reader reader;
  TextEncoder encoder;
  std::shared_ptr<Network> network;
};

}  // namespace argmine::pairs::tagging
