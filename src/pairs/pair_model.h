#pragma once

#include <memory>

#include "argmine/pairs.h"

namespace argmine::learning {
struct StoredModel;
}

namespace argmine::pairs {

// What every pair model is to its callers. A recipe's `model` says which one a folder holds.
class PairModel {
 public:
  virtual ~PairModel() = default;

  // The passages have passed check_passage. Several threads may call this at once.
  virtual ArgumentPairs predict(const Passage& review, const Passage& rebuttal) const = 0;
};

// `cached` keeps the encoder's results on disk, for text that training has read or will read again.
std::unique_ptr<PairModel> open_pair_model(const learning::StoredModel& stored, const Options& options,
                                           bool cached);

}  // namespace argmine::pairs
