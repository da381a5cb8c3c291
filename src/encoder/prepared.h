#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

// What an encoder needs at every start, and is slow to work out from its files, is worked out once. It is
// kept in argmine/prepared in the user's cache folder, and mapped from there. No text of the user's goes into
// it.
namespace argmine::encoder {

struct PreparedBytes {
  std::string_view bytes;  // from the cache, or from `zeroed_bytes`, they start a cache line
  std::shared_ptr<const void> owner;
};

// New ones, which may be written.
PreparedBytes zeroed_bytes(std::size_t size);

// Stands for a file until it changes.
std::string file_identity(const std::filesystem::path& path);

// `key` is all that the bytes depend on; with an empty one, nothing is kept. A file that is damaged is made
// again, and one that cannot be written costs only time.
PreparedBytes prepare_once(const std::string& key, const std::function<PreparedBytes()>& make);

}  // namespace argmine::encoder
