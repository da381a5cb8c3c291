#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace argmine {

struct HttpRequest {
  std::string url;
  std::string token;  // sent as a bearer token, if there is one
  int patience = 10;  // seconds of silence before giving up
  std::uint64_t from_byte = 0;
  // Receives the body of a successful answer, with its status. Without it, the request is a HEAD.
  std::function<void(long status, std::string_view bytes)> on_body;
};

struct HttpResponse {
  long status = 0;
  std::map<std::string, std::string> headers;  // by their names in lower case
  std::string redirect;                        // as a whole URL
  std::string fault;                           // why the exchange did not finish; empty if it did
  bool unreachable = false;                    // nothing answered, so trying again would only cost time
  std::string error_body;                      // the start of the body of an answer that is no success
  std::optional<double> wait;                  // the seconds that it asks for before the next try

  std::string header(const std::string& name) const { return headers.contains(name) ? headers.at(name) : ""; }
};

// One exchange. Redirects are left to the caller, who knows which hosts may see the token.
HttpResponse send_request(const HttpRequest& request);

// A token as people paste and store it, without the spaces around it or a leading "Bearer ". Nothing if what
// is left could not go in a header.
std::optional<std::string> clean_token(std::string_view written);

// Whether two URLs have the same scheme, host and port.
bool same_origin(const std::string& a, const std::string& b);

}  // namespace argmine
