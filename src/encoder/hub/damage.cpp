#include "encoder/hub/damage.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <fstream>

#include "argmine/error.h"
#include "encoder/hub/client.h"
#include "formats/safetensors.h"

namespace argmine::encoder {
namespace {

namespace fs = std::filesystem;

// No checksum here, since people edit a cached config.json on purpose.
bool ends_like_json(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  for (int back = 1; file.seekg(-back, std::ios::end); ++back) {
    if (const int last = file.get(); std::isspace(last) == 0) return last == '}';
  }
  return false;
}

bool holds_its_arrays(const fs::path& path) {
  try {
    return !formats::SafetensorsFile(path).arrays().empty();
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::bad_input) throw;
    return false;
  }
}

// A link is made once its blob has been checked, so only a blob that is newer than its link needs reading.
bool is_as_downloaded(const fs::path& link) {
  struct stat own{}, blob{};
  if (lstat(link.c_str(), &own) != 0 || stat(link.c_str(), &blob) != 0) return false;
  if (!S_ISLNK(own.st_mode) || blob.st_mtime <= own.st_mtime) return true;
  const std::string checksum = fs::read_symlink(link).filename();
  if (!is_checksum(checksum)) return true;
  if (!has_checksum(link, checksum)) return false;
  utimensat(AT_FDCWD, link.c_str(), nullptr, AT_SYMLINK_NOFOLLOW);  // A copied cache is then read only once.
  return true;
}

}  // namespace

bool looks_whole(const fs::path& path) {
  return path.extension() == ".json" ? ends_like_json(path)
                                     : holds_its_arrays(path) && is_as_downloaded(path);
}

}  // namespace argmine::encoder
