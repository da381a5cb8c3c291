#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace argmine::encoder {

struct HubSettings {
  std::filesystem::path cache;
  std::string endpoint = "https://huggingface.co";
  std::string token;
  bool offline = false;
  int lookup_seconds = 5;
  int stall_seconds = 20;
  std::chrono::milliseconds first_retry{250};  // Each later wait is twice the one before.

  // From the variables that Python's client reads: HF_HOME, HF_HUB_CACHE, HF_ENDPOINT, HF_TOKEN and so on.
  static HubSettings from_environment();
};

// A file of a repository, as the hub describes it.
struct RemoteFile {
  std::string url;  // pinned to the commit
  std::string commit;
  std::string checksum;  // SHA-256 for a large file, else git's SHA-1 of the blob
  std::uint64_t size = 0;
};

bool is_commit(const std::string& revision);
bool is_checksum(const std::string& text);
// False too for a file that cannot be read.
bool has_checksum(const std::filesystem::path& path, const std::string& checksum);

// Both throw Error::Kind::unavailable where the hub cannot be reached, refuses, or keeps failing.

// Nothing if the hub says that there is no such file.
std::optional<RemoteFile> look_up(const HubSettings& hub, const std::string& repository,
                                  const std::string& revision, const std::string& file);

// Makes `target` appear whole and checked. It goes on from a copy of what an earlier try left beside it, and
// leaves one such file if it breaks off. Callers need a lock only to save each other the work.
void download(const HubSettings& hub, const RemoteFile& file, const std::filesystem::path& target,
              const std::string& label);

}  // namespace argmine::encoder
