#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

namespace argmine::encoder {

// An environment variable that is unset or empty gives `usual`.
inline std::string environment(const char* name, const std::string& usual = "") {
  const char* value = std::getenv(name);
  return value == nullptr || *value == 0 ? usual : value;
}

inline std::filesystem::path user_cache_folder() {
  return environment("XDG_CACHE_HOME", environment("HOME", ".") + "/.cache");
}

}  // namespace argmine::encoder
