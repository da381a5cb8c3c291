#include "encoder/hub/partial_files.h"

#include <fmt/format.h>

#include <random>
#include <vector>

#include "support/files.h"

namespace argmine::encoder {
namespace {

// Ours, and the one shared file that older clients leave. Python's present client looks after its own.
std::vector<fs::path> partial_files_of(const fs::path& blob) {
  const std::string stem = blob.filename().string();
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(blob.parent_path(), error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name == stem + ".incomplete" ||
        (name.starts_with(stem + ".argmine-") && name.ends_with(".incomplete")))
      files.push_back(entry->path());
  }
  return files;
}

// Empty if none has between one and `limit` bytes.
fs::path longest_partial(const std::vector<fs::path>& files, std::uint64_t limit) {
  fs::path longest;
  std::uint64_t most = 0;
  for (const fs::path& file : files) {
    std::error_code gone;
    const std::uint64_t size = fs::file_size(file, gone);
    if (gone || size > limit || size <= most) continue;
    longest = file;
    most = size;
  }
  return longest;
}

}  // namespace

fs::path new_partial_file(const fs::path& blob) {
  std::random_device chance;  // Process ids repeat from one machine to the next.
  return fmt::format("{}.argmine-{:08x}{:08x}.incomplete", blob.string(), chance(), chance());
}

// A copy, since its writer may be alive. One that fails halfway is still a start.
void copy_longest_partial(const fs::path& blob, std::uint64_t size, const fs::path& partial) {
  const fs::path longest = longest_partial(partial_files_of(blob), size);
  std::error_code ignored;
  if (!longest.empty()) fs::copy_file(longest, partial, ignored);
}

void remove_partial_files(const fs::path& blob, std::uint64_t keep_up_to) {
  const std::vector<fs::path> files = partial_files_of(blob);
  const fs::path kept = longest_partial(files, keep_up_to);
  std::error_code ignored;
  for (const fs::path& file : files) {
    if (file != kept) fs::remove(file, ignored);
  }
}

}  // namespace argmine::encoder
