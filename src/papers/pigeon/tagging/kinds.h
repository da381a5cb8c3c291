#pragma once

#include "reviews/pair_model.h"

namespace argmine::reviews::pigeon {

class Network;
struct Parts;

// PIGEON and its baselines differ only in their networks, and each registers how its own is made.
using MakeNetwork = std::shared_ptr<Network> (*)(const Parts&);

std::unique_ptr<PairModel> open_tagger(const learning::StoredModel& stored, const Options& options,
                                       encoder::Cache cache);

}  // namespace argmine::reviews::pigeon
