#include "support/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <exception>
#include <memory>

#include "support/environment.h"
#include "support/errors.h"
#include "support/retries.h"
#include "support/shipped.h"
#include "support/spelling.h"

namespace argmine {
namespace {

// Short, because the default model waits this long before it falls back to one with no encoder.
constexpr long connect_seconds = 4;
constexpr std::size_t error_body_bytes = 16'384;

struct Transfer {
  CURL* curl;
  const HttpRequest& request;
  std::exception_ptr error;
  std::string error_body;
};

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  long status = 0;
  curl_easy_getinfo(transfer.curl, CURLINFO_RESPONSE_CODE, &status);
  try {
    if (status / 100 == 2) {
      transfer.request.on_body(status, {bytes, count});
    } else {
      transfer.error_body.append(bytes, std::min(count, error_body_bytes - transfer.error_body.size()));
    }
    return count;
  } catch (...) {
    transfer.error = std::current_exception();  // It must not pass through C.
    return CURL_WRITEFUNC_ERROR;
  }
}

// libcurl reads none of these variables by itself, and the bundle that it was built with may not exist here.
void choose_certificates(CURL* curl) {
  std::string bundle =
      environment("CURL_CA_BUNDLE", environment("SSL_CERT_FILE", environment("REQUESTS_CA_BUNDLE")));
  for (const char* usual : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt"}) {
    std::error_code ignored;
    if (bundle.empty() && std::filesystem::exists(usual, ignored)) bundle = usual;
  }
  if (!bundle.empty()) curl_easy_setopt(curl, CURLOPT_CAINFO, bundle.c_str());
  if (const std::string folder = environment("SSL_CERT_DIR"); !folder.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAPATH, folder.c_str());
  }
}

void configure(CURL* curl, const HttpRequest& request) {
  curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(curl, CURLOPT_USERAGENT, fmt::format("argmine/{}", version()).c_str());
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);  // Do not wait for a name lookup that has timed out.
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, connect_seconds);
  if (request.on_body) {
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, static_cast<long>(request.patience));
    curl_easy_setopt(curl, CURLOPT_BUFFERSIZE, 1L << 18);
  } else {
    curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, static_cast<long>(request.patience));
  }
  if (request.from_byte > 0)
    curl_easy_setopt(curl, CURLOPT_RANGE, fmt::format("{}-", request.from_byte).c_str());
  if (!request.token.empty()) {
    curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, request.token.c_str());
  }
  choose_certificates(curl);
}

std::string origin(const std::string& url) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed(curl_url(), curl_url_cleanup);
  if (curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) return "";
  std::string joined;
  for (const CURLUPart part : {CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT}) {
    char* text = nullptr;
    if (curl_url_get(parsed.get(), part, &text, CURLU_DEFAULT_PORT) != CURLUE_OK) return "";
    joined += std::string(text) + " ";
    curl_free(text);
  }
  return joined;
}

}  // namespace

HttpResponse send_request(const HttpRequest& request) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = handle.get();
  if (curl == nullptr) throw failure("cannot start libcurl");
  Transfer transfer{curl, request, nullptr};
  configure(curl, request);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  const CURLcode result = curl_easy_perform(curl);
  if (transfer.error) std::rethrow_exception(transfer.error);

  HttpResponse response;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  char* redirect = nullptr;
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) response.redirect = redirect;
  for (curl_header* header = nullptr;
       (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr;) {
    response.headers[ascii_lower(header->name)] = header->value;
  }
  response.error_body = std::move(transfer.error_body);
  response.wait = wait_in_headers(response);
  if (result != CURLE_OK) {
    response.fault = curl_easy_strerror(result);
    const bool dropped =
        result == CURLE_GOT_NOTHING || result == CURLE_RECV_ERROR || result == CURLE_SEND_ERROR;
    response.unreachable = response.status == 0 && !dropped;
  }
  return response;
}

std::optional<std::string> clean_token(std::string_view written) {
  constexpr std::string_view spaces = " \t\r\n";
  written.remove_prefix(std::min(written.find_first_not_of(spaces), written.size()));
  if (written.starts_with("Bearer ")) written.remove_prefix(7);
  written = written.substr(0, written.find_last_not_of(spaces) + 1);
  if (std::ranges::any_of(written, [](unsigned char c) { return c <= ' ' || c > '~'; })) return std::nullopt;
  return std::string(written);
}

bool same_origin(const std::string& a, const std::string& b) {
  const std::string first = origin(a);
  return !first.empty() && first == origin(b);
}

}  // namespace argmine
