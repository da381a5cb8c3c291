#include "encoder/prepared.h"

#include <array>
#include <cstring>

#include "encoder/environment.h"
#include "encoder/fast/matrix.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/mapping.h"

namespace argmine::encoder {
namespace {

// Raise it when the layout or the arithmetic of anything prepared changes.
constexpr int prepared_version = 1;

// The checksum of the key and the bytes, padded to a cache line.
using PreparedHeader = std::array<std::uint64_t, 8>;

}  // namespace

PreparedBytes zeroed_bytes(std::size_t size) {
  const auto owner = std::make_shared<AlignedVector<char>>(size);
  return {{owner->data(), size}, owner};
}

std::string file_identity(const fs::path& path) {
  std::error_code missing;
  return fmt::format("{} {} {}", fs::canonical(path, missing).string(), fs::file_size(path, missing),
                     fs::last_write_time(path, missing).time_since_epoch().count());
}

PreparedBytes prepare_once(const std::string& key, const std::function<PreparedBytes()>& make) {
  if (key.empty()) return make();
  const std::uint64_t name = quick_hash(key, prepared_version);
  const fs::path path = user_cache_folder() / "argmine/prepared" / fmt::format("{:016x}", name);
  PreparedHeader header{};
  std::error_code missing;
  if (const std::size_t size = fs::file_size(path, missing); !missing && size > sizeof header) {
    try {
      const std::shared_ptr<const char> mapping = map_file(path, size);
      const std::string_view bytes(mapping.get() + sizeof header, size - sizeof header);
      std::memcpy(&header, mapping.get(), sizeof header);
      if (header[0] == quick_hash(bytes, name)) return {bytes, mapping};
    } catch (const Error&) {
      return make();
    }
  }
  PreparedBytes made = make();
  try {
    make_folder(path.parent_path());
    // A user's own model may have tuned these weights.
    fs::permissions(path.parent_path(), fs::perms::owner_all, missing);
    header = {quick_hash(made.bytes, name)};
    AtomicFile file(path);
    file.write({reinterpret_cast<const char*>(&header), sizeof header});
    file.write(made.bytes);
    file.commit();
  } catch (const Error&) {
    return made;
  }
  return made;
}

}  // namespace argmine::encoder
