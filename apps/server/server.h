#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "argmine/options.h"

// The web page and the HTTP API. Reviews are confidential: the server keeps and logs no text, and opens no
// path or URL that a client names.
namespace argmine::server {

struct Settings {
  std::string host = "127.0.0.1";
  int port = 8080;                         // 0 takes a free one
  std::vector<std::string> allowed_hosts;  // other names by which clients may call it
  std::vector<std::string> models;         // "lite" or "base" for every task, or a folder for its own task
  std::size_t queue = 64;                  // requests held at once, running ones included
  std::size_t request_megabytes = 16;
  Options options;
};

// Serves until SIGTERM or SIGINT, and returns once every request that it took has its answer.
void serve(const Settings& settings);

}  // namespace argmine::server
