#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace argmine::encoder {

// A file in a cache that several processes use at once. It is created, with its folders, if need be.
// std::lock_guard takes it: the lock is flock's, which Python's hub client also takes, and which the system
// drops when its holder dies.
class SharedFile {
 public:
  explicit SharedFile(std::filesystem::path path);
  SharedFile(const SharedFile&) = delete;
  SharedFile& operator=(const SharedFile&) = delete;
  ~SharedFile();

  void lock();
  bool try_lock();
  void unlock();

  std::uint64_t size() const;
  // Shorter than `count` only at the end of the file.
  std::string read(std::uint64_t offset, std::size_t count) const;
  void append(std::string_view bytes);
  void truncate(std::uint64_t size);
  void flush_to_disk();

 private:
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path path_;
  int descriptor_ = -1;
};

}  // namespace argmine::encoder
