#pragma once

#include <memory>

#include "argmine/pairs.h"
#include "encoder/encoder.h"

namespace argmine::learning {
struct StoredModel;
}

namespace argmine::reviews {

// What every pair model is to its callers.
class PairModel {
 public:
  virtual ~PairModel() = default;

  // The passages have passed check_passage. Several threads may call this at once.
  virtual ArgumentPairs predict(const Passage& review, const Passage& rebuttal) const = 0;
};

// Each kind of pair model registers one.
using OpenPairModel = std::unique_ptr<PairModel> (*)(const learning::StoredModel&, const Options&,
                                                     encoder::Cache);

std::unique_ptr<PairModel> open_span_grid(const learning::StoredModel& stored, const Options& options,
                                          encoder::Cache cache);

}  // namespace argmine::reviews
