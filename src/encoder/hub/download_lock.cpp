#include "encoder/hub/download_lock.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <condition_variable>
#include <cstring>
#include <mutex>

#include "support/errors.h"
#include "support/interrupt.h"

namespace argmine::encoder {
namespace {

// The system does not drop a soft lock when its holder dies, so a living holder keeps touching it.
constexpr std::chrono::seconds soft_lock_heartbeat(5);
constexpr std::chrono::seconds soft_lock_lifetime(30);

}  // namespace

DownloadLock::DownloadLock(std::filesystem::path path, int (*system_lock)(int, int))
    : path_(std::move(path)), system_lock_(system_lock) {
  std::error_code error;
  std::filesystem::create_directories(path_.parent_path(), error);
  if (error) throw failure("{}: cannot create the folder: {}", path_.parent_path().string(), error.message());
}

DownloadLock::~DownloadLock() {
  if (heartbeat_.joinable()) {
    heartbeat_ = {};
    unlink(path_.c_str());
  }
  if (descriptor_ >= 0) close(descriptor_);
}

bool DownloadLock::try_lock() {
  int descriptor = open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  const bool created = descriptor >= 0;
  if (!created && errno == EEXIST) {
    descriptor = open(path_.c_str(), O_RDWR | O_CLOEXEC);
    // Its holder has just removed it.
    if (descriptor < 0 && errno == ENOENT && !std::filesystem::is_symlink(path_)) return false;
  }
  if (descriptor < 0) throw failure("{}: cannot open: {}", path_.string(), std::strerror(errno));
  const bool locked = system_lock_(descriptor, LOCK_EX | LOCK_NB) == 0;
  const bool soft = !locked && errno != EWOULDBLOCK && errno != EINTR;
  if (locked || (soft && created)) {
    descriptor_ = descriptor;
    if (soft) keep_fresh();
    return true;
  }
  close(descriptor);
  return soft && remove_if_abandoned() && try_lock();
}

void DownloadLock::lock() {
  while (!try_lock()) {
    check_interrupt();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

void DownloadLock::keep_fresh() {
  heartbeat_ = std::jthread([descriptor = descriptor_](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock held(mutex);
    std::condition_variable_any stopped;
    while (!stopped.wait_for(held, stop, soft_lock_heartbeat, [&] { return stop.stop_requested(); }))
      futimens(descriptor, nullptr);
  });
}

bool DownloadLock::remove_if_abandoned() const {
  std::error_code gone;
  const auto touched = std::filesystem::last_write_time(path_, gone);
  // Either way, since the file server's clock may be ahead of ours.
  if (gone || std::chrono::abs(std::filesystem::file_time_type::clock::now() - touched) < soft_lock_lifetime)
    return false;
  return std::filesystem::remove(path_);
}

}  // namespace argmine::encoder
