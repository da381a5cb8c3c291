#pragma once

#include <sys/types.h>

#include <set>
#include <utility>
#include <vector>

#include "support/files.h"

namespace argmine::cli {

// The files and folders that a command reads, under whatever name, so that its output replaces none of them.
class Inputs {
 public:
  Inputs() = default;
  explicit Inputs(const std::vector<fs::path>& paths);

  bool has(const fs::path& path) const;
  // Whether one of the folders is above `path`, which need not exist.
  bool surround(const fs::path& path) const;
  // Throws if `output` is one of the files. One inside a folder passes, since it may be an earlier run's
  // output.
  void protect_from(const fs::path& output) const;

 private:
  std::set<std::pair<dev_t, ino_t>> identities_;
};

}  // namespace argmine::cli
