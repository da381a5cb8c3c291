#include "support/shipped.h"

#include <dlfcn.h>
#include <link.h>

#include <cstdlib>

#include "support/errors.h"

namespace argmine {

namespace fs = std::filesystem;

namespace {

// The file that this code was loaded from: libargmine.so, or a program that holds it.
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

void load_torch_part(std::string_view purpose) {
  const fs::path library = own_file().parent_path() / "libargmine_torch.so";
  if (std::error_code ignored; !fs::exists(library, ignored)) {
    throw bad_input(
        "{} needs libtorch, which this argmine lacks; install it with `pip install \"argmine[train]\"`, or "
        "in a checkout run `make`",
        purpose);
  }
  if (dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL) == nullptr)
    throw failure("cannot load libtorch: {}", dlerror());
}

fs::path shipped_folder() {
  if (const char* folder = std::getenv("ARGMINE_SHARE"); folder != nullptr && *folder != 0) return folder;
  static const fs::path share = own_file().parent_path().parent_path() / "share/argmine";
  if (std::error_code ignored; fs::is_directory(share / "models", ignored)) return share;
  return ARGMINE_SOURCE_DIR;
}

}  // namespace argmine
