#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "encoder/hub/client.h"

namespace argmine::tests {

// Two local servers that answer as huggingface.co does: the hub, which sends small files itself, and a store
// on another port, to which it redirects for the weights. The one model, "owner/tiny", is the tiny BERT;
// "old/name" redirects to it.
class FakeHub {
 public:
  // Set these between requests. A count is of the requests that will still meet the fault.
  struct Script {
    std::string commit = std::string(40, 'a');
    std::map<std::string, std::string> files;
    int errors = 0;
    int error_status = 503;
    std::map<std::string, std::string> error_headers;
    std::string refused_token;  // is answered with a 401
    int broken_transfers = 0;   // the store hangs up after `bytes_before_break`
    std::size_t bytes_before_break = 10'000;
    bool stall = false;  // a broken transfer stays open until the client goes
    int corrupt_transfers = 0;
    bool ignore_ranges = false;
    bool redirect_forever = false;
    bool silent = false;
    std::string checksum;  // to announce for the weights, in place of the true one
  };

  struct Request {
    bool to_store = false;
    std::string method, path, authorization, range;
  };

  FakeHub();
  ~FakeHub();

  Script& script();
  std::string url() const;
  encoder::HubSettings settings(const std::string& cache) const;
  // Those since the last call.
  std::vector<Request> take_requests();

 private:
  struct Servers;
  std::unique_ptr<Servers> servers_;
};

}  // namespace argmine::tests
