#pragma once

#include <filesystem>

#include "support/environment.h"

namespace argmine::encoder {

inline std::filesystem::path user_cache_folder() {
  return environment("XDG_CACHE_HOME", environment("HOME", ".") + "/.cache");
}

}  // namespace argmine::encoder
