#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>

namespace argmine {

// The first `size` bytes of a file, mapped into memory for reading until the last copy goes. Errors do not
// name it.
std::shared_ptr<const char> map_file(const std::filesystem::path& path, std::size_t size);

// A checksum that is about as fast as memory. Stored models hold it, so it must never change.
std::uint64_t quick_hash(std::string_view bytes, std::uint64_t seed = 0);

}  // namespace argmine
