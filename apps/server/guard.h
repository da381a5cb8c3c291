#pragma once

#include <string>

#include "server/server.h"

namespace argmine::server {

// Why a request with these headers is refused, or nothing. Checking Host stops another site from reaching the
// server under a name of its own (DNS rebinding), and checking Origin stops its pages from posting here.
std::string refusal_of(const Settings& settings, const std::string& host, const std::string& origin);

bool is_loopback(const std::string& host);

}  // namespace argmine::server
