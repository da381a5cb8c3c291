#pragma once

#include <sys/file.h>

#include <filesystem>
#include <thread>

namespace argmine::encoder {

// Saves two processes from fetching the same file. It is the lock that Python's client takes: flock's, or, on
// a file system without flock, a soft one, which is held while its file exists. Nothing is damaged if it
// fails to exclude, since each download has a file of its own.
class DownloadLock {
 public:
  explicit DownloadLock(std::filesystem::path path, int (*system_lock)(int, int) = flock);
  DownloadLock(const DownloadLock&) = delete;
  DownloadLock& operator=(const DownloadLock&) = delete;
  ~DownloadLock();

  bool try_lock();
  void lock();

 private:
  void keep_fresh();
  bool remove_if_abandoned() const;

  std::filesystem::path path_;
  int (*system_lock_)(int, int);
  int descriptor_ = -1;     // while it is held
  std::jthread heartbeat_;  // while a soft lock is held
};

}  // namespace argmine::encoder
