#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "argmine/options.h"
#include "encoder/shared_file.h"

namespace argmine::encoder {

// 32 hexadecimal digits that stand for the bytes.
std::string fingerprint(std::string_view bytes);

// Values by key in one file that only grows, for any number of threads and processes. Each record carries
// checksums, so one that a kill or a fault has damaged reads as absent, never as something else.
//
// It holds only what can be computed again. So where the file cannot be opened or the disk is full, it says
// so once and keeps nothing more.
class RecordLog {
 public:
  // Only the owner can read the file. `options` hears where it is.
  RecordLog(const std::filesystem::path& path, Options options);

  std::optional<std::string> find(std::string_view key);
  void add(std::string_view key, std::string_view value);

 private:
  using Hash = std::pair<std::uint64_t, std::uint64_t>;
  struct Place {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;
  };

  void index_new_records();
  void stop_keeping(const std::exception& cause);

  Options options_;
  std::mutex mutex_;
  std::optional<SharedFile> file_;
  bool keeping_ = true;
  std::map<Hash, Place> index_;
  std::uint64_t indexed_ = 0;  // the end of the last whole record seen
};

}  // namespace argmine::encoder
