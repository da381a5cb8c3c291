#pragma once

#include "learning/model_folder.h"
#include "papers/pigeon/tagging/network.h"
#include "reviews/pair_model.h"

namespace argmine::reviews::pigeon {

// PIGEON or one of its baselines.
class Model final : public PairModel {
 public:
  // Untrained.
  Model(const learning::Recipe& recipe, const std::optional<encoder::EncoderName>& name,
        const Options& options, encoder::Cache cache);

  // Changes a setting that no weight depends on.
  void set(const std::string& setting, double value);
  void load(const learning::Weights& weights);
  learning::StoredModel store() const;

  ArgumentPairs predict(const Passage& review, const Passage& rebuttal) const override;
  Extraction extract(const Document& document) const;

  learning::Recipe recipe;
  Reader reader;
  TextEncoder encoder;
  std::shared_ptr<Network> network;

 private:
  void build();
};

}  // namespace argmine::reviews::pigeon
