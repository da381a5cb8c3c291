#pragma once

#include <cstdlib>
#include <string>

namespace argmine {

// An environment variable that is unset or empty gives `usual`.
inline std::string environment(const char* name, const std::string& usual = "") {
  const char* value = std::getenv(name);
  return value == nullptr || *value == 0 ? usual : value;
}

}  // namespace argmine
