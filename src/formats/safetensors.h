#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace argmine::formats {

// One array of a safetensors file. The bytes belong to the file, or to the caller who is writing one, and
// may be unaligned.
struct StoredArray {
  std::string dtype;  // as the format spells it: "F32", "F16", "BF16", "I64", "U8", ...
  std::vector<std::int64_t> shape;
  std::string_view bytes;
};

using StoredArrays = std::map<std::string, StoredArray>;
using StoredMetadata = std::map<std::string, std::string>;

// A safetensors file, mapped into memory. A damaged one is bad input, with its name and the cause.
// Copies share the mapping.
class SafetensorsFile {
 public:
  explicit SafetensorsFile(const std::filesystem::path& path);

  const StoredArrays& arrays() const { return arrays_; }
  const StoredMetadata& metadata() const { return metadata_; }

 private:
  std::shared_ptr<const char> mapping_;
  StoredArrays arrays_;
  StoredMetadata metadata_;
};

// Writes the file atomically.
void write_safetensors(const std::filesystem::path& path, const StoredArrays& arrays,
                       const StoredMetadata& metadata = {});

}  // namespace argmine::formats
