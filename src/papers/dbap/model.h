#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "argmine/options.h"
#include "encoder/hub/snapshot.h"
#include "learning/projection.h"
#include "learning/recipe.h"
#include "papers/dbap/relations.h"

namespace argmine::learning {
struct StoredModel;
}

namespace argmine::trees::dbap {

class Network;

struct TrainingRun {
  Examples training;
  Examples validation;  // chooses the epoch to keep; with none, the last is kept
  encoder::Snapshot snapshot;
  Options options;
  // Where to keep the state after each epoch, and resume from. Without one, the epochs are not logged either.
  std::filesystem::path checkpoint;
};

// Every pair of units gets a score, so too many are bad input. Call it before the costly steps.
void check_unit_count(std::size_t units);

// A trained BAP or DBAP.
struct Model {
  static Model fit(const learning::Recipe& recipe, const TrainingRun& run);
  static Model load(const learning::StoredModel& stored, const encoder::Snapshot& snapshot,
                    const Options& options);
  void save(const std::filesystem::path& folder, const encoder::EncoderName& encoder,
            const std::string& card) const;

  // With `join`, a model that was trained end to end may label arcs "same-arg".
  std::vector<Arc> parse(const Example& example, bool join) const;
  // {"RELATION": {"along": x, "against": y}}: the factor on an arc that has the relation in that direction,
  // over the factor on an arc that has none. Empty for BAP, and without "against" except by Eq. 7.
  Json learned_coefficients() const;

  learning::Recipe recipe;
  Relations relations;
  learning::Projection projection;  // of a frozen encoder's vectors
  std::shared_ptr<Network> network;
};

}  // namespace argmine::trees::dbap
