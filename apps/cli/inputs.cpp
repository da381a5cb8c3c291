#include "inputs.h"

#include <sys/stat.h>
#include <unistd.h>

#include "support/errors.h"

namespace argmine::cli {

Inputs::Inputs(const std::vector<fs::path>& paths) {
  const auto add = [&](const fs::path& path) {
    struct stat status{};
    if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) == 0)
      identities_.emplace(status.st_dev, status.st_ino);
  };
  for (const fs::path& path : paths) {
    add(path);
    if (extension_of(path) == ".ann") add(fs::path(path).replace_extension(".txt"));  // brat's text
  }
}

bool Inputs::has(const fs::path& path) const {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && identities_.contains({status.st_dev, status.st_ino});
}

bool Inputs::surround(const fs::path& path) const {
  std::error_code ignored;
  for (fs::path above = fs::weakly_canonical(fs::absolute(path), ignored); above.has_relative_path();) {
    above = above.parent_path();
    if (has(above)) return true;
  }
  return false;
}

void Inputs::protect_from(const fs::path& output) const {
  std::error_code ignored;
  if (fs::is_regular_file(output, ignored) && has(output))
    throw bad_input("{}: is an input, and the output would overwrite it", output.string());
}

}  // namespace argmine::cli
