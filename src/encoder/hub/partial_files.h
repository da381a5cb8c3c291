#pragma once

#include <cstdint>
#include <filesystem>

// Unfinished downloads of one blob. Each has a file of its own, BLOB.argmine-RANDOM.incomplete: on a
// cluster's file system a lock may not hold, and two processes that append to one file ruin it.
namespace argmine::encoder {

// A name that nobody else writes to.
std::filesystem::path new_partial_file(const std::filesystem::path& blob);

// Starts `partial` as a copy of the longest that an earlier run left, if there is one of at most `size`
// bytes.
void copy_longest_partial(const std::filesystem::path& blob, std::uint64_t size,
                          const std::filesystem::path& partial);

// Removes them all, or all but the longest of at most `keep_up_to` bytes, for the next run to go on from.
void remove_partial_files(const std::filesystem::path& blob, std::uint64_t keep_up_to = 0);

}  // namespace argmine::encoder
