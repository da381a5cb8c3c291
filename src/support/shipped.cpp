#include "support/shipped.h"

#include <cstdlib>

namespace argmine {

namespace fs = std::filesystem;

std::string_view version() { return ARGMINE_VERSION; }

fs::path shipped_folder() {
  if (const char* folder = std::getenv("ARGMINE_SHARE"); folder != nullptr && *folder != 0) return folder;
  std::error_code ignored;
  fs::path installed =
      fs::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() / "share/argmine";
  if (fs::is_directory(installed / "models", ignored)) return installed;
  return ARGMINE_SOURCE_DIR;
}

}  // namespace argmine
