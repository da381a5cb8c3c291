#pragma once

#include <filesystem>

namespace argmine::encoder {

// For a file of a snapshot in the cache: false if it is missing, cut short by a full disk or an interrupted
// copy, or weights that were overwritten. It is quick, since every start asks.
bool looks_whole(const std::filesystem::path& path);

}  // namespace argmine::encoder
