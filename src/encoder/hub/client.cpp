#include "encoder/hub/client.h"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <span>

#include "encoder/environment.h"
#include "encoder/hub/partial_files.h"
#include "encoder/shared_file.h"
#include "support/errors.h"
#include "support/http.h"
#include "support/progress.h"
#include "support/retries.h"
#include "support/spelling.h"

namespace argmine::encoder {
namespace {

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

bool is_switched_on(const char* variable) {
  const std::string value = ascii_lower(environment(variable));
  return value == "1" || value == "on" || value == "yes" || value == "true";
}

std::string with_home_folder(const std::string& path) {
  return path == "~" || path.starts_with("~/") ? environment("HOME") + path.substr(1) : path;
}

// What `hf auth login` left, if anything.
std::string stored_token(const std::string& path) {
  std::ifstream file(path);
  std::string token(4096, 0);
  token.resize(file.read(token.data(), std::ssize(token)).gcount());
  return clean_token(token).value_or("");
}

// Follows redirects. The token goes only to the hub itself. A lookup stops at a redirect that describes the
// file, since the store that it leads to knows neither the commit nor the checksum.
HttpResponse exchange(const HubSettings& hub, HttpRequest request) {
  std::optional<std::string> token = clean_token(hub.token);
  if (!token) throw unavailable("HF_TOKEN has a space or a control character in it");
  for (int hop = 0; hop <= most_redirects; ++hop) {
    request.token = same_origin(request.url, hub.endpoint) ? *token : "";
    HttpResponse response = send_request(request);
    if (response.status == 401 && !request.token.empty()) {
      token = "";  // One that has expired must not keep a public model away.
      continue;
    }
    const bool described = !request.on_body && response.headers.contains("x-linked-size");
    if (response.redirect.empty() || described) return response;
    request.url = response.redirect;
  }
  throw unavailable(hub.endpoint + " redirects too many times");
}

Error hub_error(const HubSettings& hub, const HttpResponse& response) {
  if (!response.fault.empty())
    return unavailable(fmt::format("cannot download from {}: {}", hub.endpoint, response.fault));
  const bool refused = response.status == 401 || response.status == 403;
  return unavailable(fmt::format("{} answers HTTP {}{}", hub.endpoint, response.status,
                                 refused ? "; check the name, and for a private model set HF_TOKEN to a "
                                           "current token, or run `hf auth login`"
                                         : when_to_try_again(response)));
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
  for (Retries retries(hub.first_retry); partial.size() < file.size;) {
    HttpResponse response = fetch_rest(hub, file, partial, label);
    if (partial.size() == file.size) return;
    if (response.fault.empty() && response.status / 100 == 2) response.fault = "the file ends early";
    if (partial.size() > furthest) retries.start_again();
    furthest = std::max(furthest, partial.size());
    if (!retries.wait_after(response)) throw hub_error(hub, response);
  }
}

// False if the bytes are wrong, or were cleared away by a process that the lock let in too.
bool download_once(const HubSettings& hub, const RemoteFile& file, const std::filesystem::path& target,
                   const std::string& label, bool resume) {
  const std::filesystem::path path = new_partial_file(target);
  if (resume) copy_longest_partial(target, file.size, path);
  SharedFile partial(path);
  fetch_whole(hub, file, partial, label);
  partial.flush_to_disk();
  if (has_checksum(path, file.checksum)) {
    std::error_code error;
    std::filesystem::rename(path, target, error);
    if (!error) return true;
    if (error != std::errc::no_such_file_or_directory)
      throw failure("{}: cannot write: {}", target.string(), error.message());
  }
  return has_checksum(target, file.checksum);
}

}  // namespace

HubSettings HubSettings::from_environment() {
  HubSettings hub;
  const std::string home = with_home_folder(environment("HF_HOME", user_cache_folder() / "huggingface"));
  hub.cache =
      with_home_folder(environment("HF_HUB_CACHE", environment("HUGGINGFACE_HUB_CACHE", home + "/hub")));
  hub.endpoint = environment("HF_ENDPOINT", hub.endpoint);
  while (hub.endpoint.ends_with('/')) hub.endpoint.pop_back();
  hub.token = environment("HF_TOKEN", environment("HUGGING_FACE_HUB_TOKEN"));
  if (hub.token.empty() && !is_switched_on("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
    hub.token = stored_token(with_home_folder(environment("HF_TOKEN_PATH", home + "/token")));
  hub.offline = is_switched_on("HF_HUB_OFFLINE");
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
    std::error_code gone;
    const std::string header = fmt::format("blob {}", std::filesystem::file_size(path, gone));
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
  Retries retries(hub.first_retry);
  do {
    response = exchange(hub, {.url = url(revision), .patience = hub.lookup_seconds});
  } while (retries.wait_after(response));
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
  // Twice, because the first failure may lie in what an earlier run left behind.
  for (const bool resume : {true, false}) {
    bool whole = false;
    try {
      whole = download_once(hub, file, target, label, resume);
    } catch (...) {
      remove_partial_files(target, file.size);
      throw;
    }
    remove_partial_files(target);
    if (whole) return;
  }
  throw unavailable(fmt::format("{} from {} does not match its checksum", label, hub.endpoint));
}

}  // namespace argmine::encoder
