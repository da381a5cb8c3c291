#pragma once

#include <filesystem>
#include <optional>

#include "encoder/encoder.h"
#include "encoder/hub/client.h"

namespace argmine::encoder {

// A folder with config.json, tokenizer.json and model.safetensors.
struct Snapshot {
  EncoderName name;  // with its commit, unless it is the user's own folder
  std::filesystem::path folder;
};

// The user's folder, or a model that is whole in the standard Hugging Face cache. It touches no network.
std::optional<Snapshot> find_encoder(const EncoderName& name,
                                     const HubSettings& hub = HubSettings::from_environment());

// The same, downloading what is missing. A pinned commit that is in the cache touches no network. An
// unpinned name asks the hub for the main branch, and takes the cached one if the hub cannot be reached.
Snapshot fetch_encoder(const EncoderName& name, const Options& options,
                       const HubSettings& hub = HubSettings::from_environment());

}  // namespace argmine::encoder
