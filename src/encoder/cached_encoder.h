#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "encoder/encoder.h"
#include "encoder/hub/snapshot.h"

namespace argmine::encoder {

// argmine/encodings in the user's cache folder. Anything in it may be deleted at any time.
std::filesystem::path encodings_folder();

// Changes whenever the encoder's files may have. Whatever keeps its results puts this in the key.
std::string identity(const Snapshot& snapshot);

// Keeps what `encoder` returns in a file under `folder`, as float16. A fresh encoding is rounded to that
// too, so training gives the same model whether or not the cache was warm.
std::unique_ptr<Encoder> with_cache(std::unique_ptr<Encoder> encoder, const Snapshot& snapshot,
                                    const std::vector<int>& layers, const std::filesystem::path& folder,
                                    const Options& options);

}  // namespace argmine::encoder
