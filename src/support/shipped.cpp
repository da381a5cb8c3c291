#include "support/shipped.h"

#include <dlfcn.h>
#include <link.h>

#include <cstdlib>

namespace argmine {

namespace fs = std::filesystem;

namespace {

// The file that this code was loaded from: a program, libargmine.so or the Python module.
fs::path own_file() {
  Dl_info symbol{};
  link_map* object = nullptr;
  dladdr1(reinterpret_cast<void*>(&own_file), &symbol, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
  const bool library = object != nullptr && *object->l_name != 0;
  std::error_code ignored;
  return fs::canonical(library ? object->l_name : "/proc/self/exe", ignored);
}

}  // namespace

std::string_view version() { return ARGMINE_VERSION; }

fs::path shipped_folder() {
  if (const char* folder = std::getenv("ARGMINE_SHARE"); folder != nullptr && *folder != 0) return folder;
  static const fs::path home = own_file().parent_path();
  // The Python module lies beside share/, and not in a bin/ or lib/ folder.
  for (const fs::path& root : {home, home.parent_path()}) {
    std::error_code ignored;
    if (fs::is_directory(root / "share/argmine/models", ignored)) return root / "share/argmine";
  }
  return ARGMINE_SOURCE_DIR;
}

}  // namespace argmine
