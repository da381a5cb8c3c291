#pragma once

#include <chrono>
#include <optional>
#include <string>

#include "support/http.h"

namespace argmine {

// The seconds that an answer's Retry-After or RateLimit header asks its client to wait.
std::optional<double> wait_in_headers(const HttpResponse& response);

// The end of a message about an answer that stands: "; try again in 31 minutes", "; try again later", or
// nothing where waiting would not help.
std::string when_to_try_again(const HttpResponse& response);

// Paces the tries of one request.
//
//   Retries retries;
//   do response = send_request(request);
//   while (retries.wait_after(response));
class Retries {
 public:
  explicit Retries(std::chrono::milliseconds first_wait = std::chrono::milliseconds(500))
      : first_wait_(first_wait) {}

  // Waits as long as the answer states, or else twice as long as the last time. It returns false at once if
  // the answer stands: it is no passing fault, the tries are spent, or it states a wait of over a minute.
  bool wait_after(const HttpResponse& response);

  // For a transfer that got further before it broke: a poor line gets as many tries as it needs.
  void start_again() { failures_ = 0; }

 private:
  std::chrono::milliseconds first_wait_;
  int failures_ = 0;
};

}  // namespace argmine
