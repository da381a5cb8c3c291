#pragma once

#include <functional>
#include <memory>

#include "encoder/checkpoint.h"
#include "encoder/encoder.h"
#include "encoder/hub/snapshot.h"
#include "encoder/network.h"

namespace argmine::encoder {

using NetworkOpener =
    std::function<std::unique_ptr<Network>(const Checkpoint&, const Options&, std::vector<int> layers)>;

// A snapshot's tokenizer in front of its network, on whichever path `open` takes.
std::unique_ptr<Encoder> open_text_encoder(const Snapshot& snapshot, const Options& options,
                                           std::vector<int> layers, const NetworkOpener& open);

}  // namespace argmine::encoder
