#pragma once

#include "encoder/checkpoint.h"
#include "encoder/network.h"

namespace argmine::encoder {

// What `Precision::automatic` means on this CPU.
Precision fastest_precision();

// The fast path: inference on the CPU, with sequences packed end to end and no padding between them.
std::unique_ptr<Network> open_fast_network(const Checkpoint& checkpoint, const Options& options,
                                           std::vector<int> layers);

}  // namespace argmine::encoder
