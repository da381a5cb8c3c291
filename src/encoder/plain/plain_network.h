#pragma once

#include "encoder/checkpoint.h"
#include "encoder/network.h"

namespace argmine::encoder {

// A frozen Transformer on `options.device`, in float32 or bfloat16. Sequences of similar length are padded
// into batches, so here a result is independent of the other sequences only up to rounding.
std::unique_ptr<Network> open_plain_network(const Checkpoint& checkpoint, const Options& options,
                                            std::vector<int> layers);

}  // namespace argmine::encoder
