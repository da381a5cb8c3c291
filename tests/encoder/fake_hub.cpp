#include "fake_hub.h"

#include <fmt/ranges.h>
#include <httplib.h>
#include <openssl/evp.h>

#include <span>
#include <thread>

#include "support/files.h"

namespace argmine::tests {
namespace {

using namespace std::chrono_literals;

std::string digest(const std::string& bytes, const EVP_MD* kind) {
  unsigned char out[EVP_MAX_MD_SIZE];
  unsigned int size = 0;
  EVP_Digest(bytes.data(), bytes.size(), out, &size, kind, nullptr);
  return fmt::format("{:02x}", fmt::join(std::span(out, size), ""));
}

class LocalServer {
 public:
  explicit LocalServer(const httplib::Server::Handler& handler) {
    server_.Get(".*", handler);
    url = fmt::format("http://127.0.0.1:{}", server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }
  ~LocalServer() { server_.stop(); }

  std::string url;

 private:
  httplib::Server server_;
  std::jthread thread_;
};

}  // namespace

struct FakeHub::Servers {
  void record(bool to_store, const httplib::Request& request) {
    requests.push_back({to_store, request.method, request.path, request.get_header_value("Authorization"),
                        request.get_header_value("Range")});
  }

  void answer_as_hub(const httplib::Request& request, httplib::Response& response) {
    const std::lock_guard lock(mutex);
    record(false, request);
    if (script.silent) std::this_thread::sleep_for(1300ms);
    if (script.redirect_forever) return response.set_redirect(request.path);
    if (request.path.starts_with("/old/name/"))
      return response.set_redirect("/owner/tiny/" + request.path.substr(10), 307);
    if (request.get_header_value("Authorization") == "Bearer " + script.refused_token) {
      response.status = 401;
      return;
    }
    const fs::path folder = fs::path(request.path).parent_path();
    const std::string file = fs::path(request.path).filename();
    const bool known =
        folder == "/owner/tiny/resolve/main" || folder == "/owner/tiny/resolve/" + script.commit;
    if (script.errors > 0 || !known || !script.files.contains(file)) {
      response.status = script.errors-- > 0 ? script.error_status : 404;
      for (const auto& [name, value] : script.error_headers) response.set_header(name, value);
      return response.set_content("an error page", "text/plain");
    }
    const std::string& bytes = script.files.at(file);
    response.set_header("X-Repo-Commit", script.commit);
    if (file.ends_with(".json")) {
      response.set_header(
          "ETag", '"' + digest(fmt::format("blob {}{}{}", bytes.size(), '\0', bytes), EVP_sha1()) + '"');
      return response.set_content(bytes, "application/octet-stream");
    }
    response.set_header(
        "X-Linked-ETag",
        '"' + (script.checksum.empty() ? digest(bytes, EVP_sha256()) : script.checksum) + '"');
    response.set_header("X-Linked-Size", std::to_string(bytes.size()));
    response.set_redirect(store.url + "/" + file);
  }

  void answer_as_store(const httplib::Request& request, httplib::Response& response) {
    const std::lock_guard lock(mutex);
    record(true, request);
    std::string bytes = script.files.at(request.path.substr(1));
    if (script.corrupt_transfers-- > 0) bytes.back() ^= 1;
    if (script.ignore_ranges) const_cast<httplib::Request&>(request).ranges.clear();
    const std::size_t limit = script.broken_transfers-- > 0 ? script.bytes_before_break : SIZE_MAX;
    response.set_content_provider(
        bytes.size(), "application/octet-stream",
        [bytes, limit, stall = script.stall](std::size_t offset, std::size_t size, httplib::DataSink& sink) {
          sink.write(&bytes[offset], std::min(size, limit));
          while (stall && size > limit && sink.is_writable()) std::this_thread::sleep_for(5ms);
          return size <= limit;
        });
  }

  std::mutex mutex;
  Script script;
  std::vector<Request> requests;
  LocalServer store{[this](const auto& request, auto& response) { answer_as_store(request, response); }};
  LocalServer hub{[this](const auto& request, auto& response) { answer_as_hub(request, response); }};
};

FakeHub::FakeHub() : servers_(std::make_unique<Servers>()) {
  for (const std::string file : {"config.json", "tokenizer.json", "model.safetensors"}) {
    script().files[file] = read_bytes("tests/encoder/data/bert/" + file);
  }
}

FakeHub::~FakeHub() = default;

FakeHub::Script& FakeHub::script() { return servers_->script; }

std::string FakeHub::url() const { return servers_->hub.url; }

encoder::HubSettings FakeHub::settings(const std::string& cache) const {
  return {.cache = cache, .endpoint = url(), .first_retry = 1ms};
}

std::vector<FakeHub::Request> FakeHub::take_requests() {
  const std::lock_guard lock(servers_->mutex);
  return std::exchange(servers_->requests, {});
}

}  // namespace argmine::tests
