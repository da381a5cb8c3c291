#include "encoder/hub/client.h"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <span>
#include <thread>

#include "encoder/environment.h"
#include "encoder/hub/http.h"
#include "encoder/shared_file.h"
#include "support/errors.h"
#include "support/progress.h"
#include "support/spelling.h"

namespace argmine::encoder {
namespace {

constexpr int most_tries = 4;
constexpr int most_redirects = 8;
constexpr std::size_t sha1_digits = 40;
constexpr std::size_t sha256_digits = 64;

Error unavailable(const std::string& message) { return {Error::Kind::unavailable, message}; }

// These become file names, so nothing else may pass.
bool is_hex(const std::string& text, std::size_t digits) {
  return text.size() == digits && text.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::optional<std::uint64_t> parse_number(const std::string& text) {
  std::uint64_t number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

int seconds_setting(const char* name, int usual) {
  return static_cast<int>(
      std::clamp<std::uint64_t>(parse_number(environment(name)).value_or(usual), 1, 3600));
}

// Follows redirects. The token goes only to the hub itself. A lookup stops at a redirect that describes the
// file, since the store that it leads to knows neither the commit nor the checksum.
HttpResponse exchange(const HubSettings& hub, HttpRequest request) {
  for (int hop = 0; hop <= most_redirects; ++hop) {
    request.token = same_origin(request.url, hub.endpoint) ? hub.token : "";
    HttpResponse response = send_request(request);
    const bool described = !request.on_body && response.headers.contains("x-linked-size");
    if (response.redirect.empty() || described) return response;
    request.url = response.redirect;
  }
  throw unavailable(hub.endpoint + " redirects too many times");
}

bool may_pass(const HttpResponse& response) {
  if (!response.fault.empty()) return !response.unreachable;
  return response.status == 408 || response.status == 429 || response.status >= 500;
}

Error hub_error(const HubSettings& hub, const HttpResponse& response) {
  if (!response.fault.empty())
    return unavailable(fmt::format("cannot download from {}: {}", hub.endpoint, response.fault));
  const bool refused = response.status == 401 || response.status == 403;
  return unavailable(fmt::format("{} answers HTTP {}{}", hub.endpoint, response.status,
                                 refused ? "; check the name, and set HF_TOKEN for a private model" : ""));
}

void wait_to_retry(const HubSettings& hub, int failures) {
  std::this_thread::sleep_for(hub.first_retry * (1 << (failures - 1)));
}

// One request for what `partial` still lacks.
HttpResponse fetch_rest(const HubSettings& hub, const RemoteFile& file, SharedFile& partial,
                        const std::string& label) {
  std::uint64_t size = partial.size();
  ProgressBar bar(label, file.size - size);
  bool started = false;
  const auto store = [&](long status, std::string_view bytes) {
    if (!std::exchange(started, true) && status != 206) partial.truncate(size = 0);  // The range was ignored.
    size += bytes.size();
    if (size > file.size) {
      partial.truncate(0);
      throw unavailable(
          fmt::format("{} sends more than the {} bytes that it announced", hub.endpoint, file.size));
    }
    partial.append(bytes);
    bar.advance(bytes.size());
  };
  return exchange(hub, {.url = file.url, .patience = hub.stall_seconds, .from_byte = size, .on_body = store});
}

void fetch_whole(const HubSettings& hub, const RemoteFile& file, SharedFile& partial,
                 const std::string& label) {
  std::uint64_t furthest = partial.size();
  for (int failures = 0; partial.size() < file.size;) {
    HttpResponse response = fetch_rest(hub, file, partial, label);
    if (partial.size() == file.size) return;
    if (response.fault.empty() && response.status / 100 == 2) response.fault = "the file ends early";
    // A poor line that keeps making progress gets as many tries as it needs.
    failures = partial.size() > furthest ? 1 : failures + 1;
    furthest = std::max(furthest, partial.size());
    if (!may_pass(response) || failures == most_tries) throw hub_error(hub, response);
    wait_to_retry(hub, failures);
  }
}

}  // namespace

HubSettings HubSettings::from_environment() {
  HubSettings hub;
  const std::string home = environment("HF_HOME", user_cache_folder() / "huggingface");
  hub.cache = environment("HF_HUB_CACHE", home + "/hub");
  if (hub.cache.string().starts_with("~/")) hub.cache = environment("HOME") + hub.cache.string().substr(1);
  hub.endpoint = environment("HF_ENDPOINT", hub.endpoint);
  while (hub.endpoint.ends_with('/')) hub.endpoint.pop_back();
  hub.token = environment("HF_TOKEN");
  const std::string offline = ascii_lower(environment("HF_HUB_OFFLINE"));
  hub.offline = offline == "1" || offline == "on" || offline == "yes" || offline == "true";
  hub.lookup_seconds = seconds_setting("HF_HUB_ETAG_TIMEOUT", hub.lookup_seconds);
  hub.stall_seconds = seconds_setting("HF_HUB_DOWNLOAD_TIMEOUT", hub.stall_seconds);
  return hub;
}

bool is_commit(const std::string& revision) { return is_hex(revision, sha1_digits); }

bool is_checksum(const std::string& text) { return is_hex(text, sha1_digits) || is_hex(text, sha256_digits); }

bool has_checksum(const std::filesystem::path& path, const std::string& checksum) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return false;
  const bool as_git_blob = checksum.size() == sha1_digits;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> state(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  if (EVP_DigestInit(state.get(), as_git_blob ? EVP_sha1() : EVP_sha256()) != 1)
    throw failure("cannot start OpenSSL");
  if (as_git_blob) {
    const std::string header = fmt::format("blob {}", std::filesystem::file_size(path));
    EVP_DigestUpdate(state.get(), header.c_str(), header.size() + 1);
  }
  for (std::string chunk(1 << 20, 0); file.read(chunk.data(), std::ssize(chunk)).gcount() > 0;)
    EVP_DigestUpdate(state.get(), chunk.data(), file.gcount());
  unsigned char digest[EVP_MAX_MD_SIZE];
  unsigned int length = 0;
  EVP_DigestFinal(state.get(), digest, &length);
  return checksum == fmt::format("{:02x}", fmt::join(std::span(digest, length), ""));
}

std::optional<RemoteFile> look_up(const HubSettings& hub, const std::string& repository,
                                  const std::string& revision, const std::string& file) {
  if (hub.offline) throw unavailable(fmt::format("not in {}, and HF_HUB_OFFLINE is set", hub.cache.string()));
  const auto url = [&](const std::string& at) {
    return fmt::format("{}/{}/resolve/{}/{}", hub.endpoint, repository, at, file);
  };
  HttpResponse response;
  for (int tries = 1;; ++tries) {
    response = exchange(hub, {.url = url(revision), .patience = hub.lookup_seconds});
    if (!may_pass(response) || tries == most_tries) break;
    wait_to_retry(hub, tries);
  }
  if (response.status == 404) return std::nullopt;
  if (!response.fault.empty() || response.status >= 400) throw hub_error(hub, response);

  const bool linked = response.headers.contains("x-linked-size");
  std::string checksum = response.header(linked ? "x-linked-etag" : "etag");
  if (checksum.starts_with("W/")) checksum.erase(0, 2);
  std::erase(checksum, '"');
  const auto size = parse_number(response.header(linked ? "x-linked-size" : "content-length"));
  const std::string commit = is_commit(revision) ? revision : response.header("x-repo-commit");
  if (!is_commit(commit) || !size || !is_checksum(checksum)) {
    throw unavailable(
        fmt::format("{} does not answer like a model hub: it gives no commit, checksum or size for {}",
                    hub.endpoint, file));
  }
  return RemoteFile{url(commit), commit, checksum, *size};
}

void download(const HubSettings& hub, const RemoteFile& file, const std::filesystem::path& target,
              const std::string& label) {
  const std::filesystem::path partial_path = target.string() + ".incomplete";
  SharedFile partial(partial_path);
  // Twice, because the first failure may lie in what an earlier run left behind.
  for (int round = 0; round < 2; ++round) {
    fetch_whole(hub, file, partial, label);
    if (has_checksum(partial_path, file.checksum)) {
      partial.flush_to_disk();
      return std::filesystem::rename(partial_path, target);
    }
    partial.truncate(0);
  }
  std::filesystem::remove(partial_path);
  throw unavailable(fmt::format("{} from {} does not match its checksum", label, hub.endpoint));
}

}  // namespace argmine::encoder
