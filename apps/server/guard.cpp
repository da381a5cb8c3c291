#include "server/guard.h"

#include <arpa/inet.h>

#include <algorithm>

#include "support/spelling.h"

namespace argmine::server {
namespace {

// Without the port, and without an IPv6 address's brackets.
std::string name_in(const std::string& host) {
  return ascii_lower(host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                                           : host.substr(0, host.find(':')));
}

bool is_address(const std::string& name, int family) {
  in6_addr ignored{};
  return inet_pton(family, name.c_str(), &ignored) == 1;
}

}  // namespace

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || (host.starts_with("127.") && is_address(host, AF_INET));
}

std::string refusal_of(const Settings& settings, const std::string& host, const std::string& origin) {
  const std::string name = name_in(host);
  const auto named = [&](const std::string& known) {
    return name == ascii_lower(known) || name == name_in(known);
  };
  // No other site can make a bare address its own, so a server that others may reach answers to any.
  const bool by_address =
      !is_loopback(settings.host) && (is_address(name, AF_INET) || is_address(name, AF_INET6));
  if (name.empty() || !(is_loopback(name) || by_address || named(settings.host) ||
                        std::ranges::any_of(settings.allowed_hosts, named))) {
    return "the Host header does not name this server; start it with --allow-host NAME to add a name";
  }
  if (!origin.empty() && ascii_lower(origin) != "http://" + ascii_lower(host) &&
      ascii_lower(origin) != "https://" + ascii_lower(host))
    return "the Origin header names another site, and only the server's own page may call it from a browser";
  return "";
}

}  // namespace argmine::server
