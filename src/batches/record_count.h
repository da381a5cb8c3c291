#pragma once

#include <filesystem>
#include <span>

namespace argmine::batches {

// About how many records these files and folders hold, for a progress bar; 0 where one is a pipe. It reads
// only the start of a large file, and only some of very many files.
std::size_t estimate_records(std::span<const std::filesystem::path> inputs);

}  // namespace argmine::batches
