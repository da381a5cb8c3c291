#include "encoder/shared_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>

#include "support/errors.h"

namespace argmine::encoder {

SharedFile::SharedFile(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  std::filesystem::create_directories(path_.parent_path(), error);
  if (error) throw failure("{}: cannot create the folder: {}", path_.parent_path().string(), error.message());
  descriptor_ = open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail("open");
}

SharedFile::~SharedFile() { close(descriptor_); }

void SharedFile::fail(const char* action) const {
  throw failure("{}: cannot {}: {}", path_.string(), action, std::strerror(errno));
}

void SharedFile::lock() {
  while (flock(descriptor_, LOCK_EX) != 0) {
    if (errno != EINTR) fail("lock");
  }
}

bool SharedFile::try_lock() { return flock(descriptor_, LOCK_EX | LOCK_NB) == 0; }

void SharedFile::unlock() { flock(descriptor_, LOCK_UN); }

std::uint64_t SharedFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) fail("read");
  return status.st_size;
}

std::string SharedFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, 0);
  std::size_t done = 0;
  while (done < count) {
    const ssize_t got = pread(descriptor_, &bytes[done], count - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) fail("read");
    if (got > 0) done += got;
  }
  bytes.resize(done);
  return bytes;
}

void SharedFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail("write");
    if (written > 0) bytes.remove_prefix(written);
  }
}

void SharedFile::truncate(std::uint64_t size) {
  if (ftruncate(descriptor_, static_cast<off_t>(size)) != 0) fail("write");
}

void SharedFile::flush_to_disk() {
  if (fsync(descriptor_) != 0) fail("write");
}

}  // namespace argmine::encoder
