#include "support/files.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <iostream>

#include "support/errors.h"
#include "support/limits.h"
#include "support/spelling.h"

namespace argmine {
namespace {

Error cannot_write(const fs::path& path) {
  const bool callers_fault = errno == ENOENT || errno == EISDIR || errno == ENOTDIR || errno == EACCES;
  return {callers_fault ? Error::Kind::bad_input : Error::Kind::failure,
          fmt::format("{}: cannot write: {}", path.string(), std::strerror(errno))};
}

}  // namespace

std::string display_name(const fs::path& path) { return path == "-" ? "standard input" : path.string(); }

std::string extension_of(const fs::path& path) { return ascii_lower(path.extension().string()); }

std::unique_ptr<std::istream> open_input(const fs::path& path) {
  if (path == "-") return std::make_unique<std::istream>(std::cin.rdbuf());
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) throw bad_input("{}: is a folder, not a file", path.string());
  auto stream = std::make_unique<std::ifstream>(path, std::ios::binary);
  if (!*stream) throw bad_input("{}: cannot open: {}", path.string(), std::strerror(errno));
  return stream;
}

std::string read_bytes(const fs::path& path, std::size_t limit) {
  const auto stream = open_input(path);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  while (stream->read(block.data(), block.size()) || stream->gcount() > 0) {
    bytes.append(block.data(), stream->gcount());
    check_document_size(bytes.size(), display_name(path), limit);
  }
  if (stream->bad()) throw bad_input("{}: cannot read: {}", display_name(path), std::strerror(errno));
  return bytes;
}

std::vector<fs::path> files_under(const fs::path& folder, const std::vector<std::string_view>& extensions) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (name.starts_with('.') || name.starts_with("~$")) {
      entry.disable_recursion_pending();
    } else if (std::error_code unknown;
               !entry->is_directory(unknown) &&
               (extensions.empty() || std::ranges::count(extensions, extension_of(name)) > 0)) {
      files.push_back(entry->path());
    }
  }
  if (error) throw bad_input("{}: cannot list the folder: {}", folder.string(), error.message());
  std::ranges::sort(files);
  return files;
}

void make_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw bad_input("{}: cannot make the folder: {}", folder.string(), error.message());
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  static std::atomic<int> serial = 0;
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (fs::is_regular_file(status) && fs::is_symlink(path_, ignored)) path_ = fs::canonical(path_);
  if (!fs::exists(status) || fs::is_regular_file(status)) {
    temporary_ =
        path_.parent_path() / fmt::format(".{}.{}-{}.part", path_.filename().string(), getpid(), serial++);
  }
  descriptor_ =
      open((temporary_.empty() ? path_ : temporary_).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw cannot_write(path_);
  if (fs::is_regular_file(status)) fs::permissions(temporary_, status.permissions(), ignored);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) throw cannot_write(path_);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void AtomicFile::commit() {
  if (temporary_.empty()) return;
  if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), path_.c_str()) != 0) throw cannot_write(path_);
  temporary_.clear();
}

void write_atomically(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace argmine
