#include "reviews/threads/fetch.h"

#include <algorithm>
#include <set>
#include <sstream>
#include <thread>

#include "encoder/environment.h"
#include "encoder/hub/http.h"
#include "support/errors.h"
#include "support/json.h"
#include "text/decode.h"
#include "text/pattern.h"

namespace argmine::threads {
namespace {

constexpr int attempts = 4;
constexpr std::size_t page_size = 1000;
constexpr std::size_t most_bytes = 50'000'000;
constexpr double longest_wait = 60;  // seconds

std::vector<std::string> api_urls() {
  std::istringstream listed(
      encoder::environment("OPENREVIEW_API_URLS", "https://api2.openreview.net https://api.openreview.net"));
  std::vector<std::string> urls;
  for (std::string url; listed >> url;) urls.push_back(url.substr(0, url.find_last_not_of('/') + 1));
  return urls;
}

std::string forum_id(const std::string& url, const std::vector<std::string>& apis) {
  static const text::Pattern home(R"(^https?://(?:www\.|api2?\.)?openreview\.net/)");
  static const text::Pattern id(R"([?&](?:id|forum)=([\w-]{1,64})(?:$|[&#]))");
  const std::string start = text::decode(url.substr(0, 2000));
  if (!home.find(start) &&
      std::ranges::none_of(apis, [&](const auto& api) { return encoder::same_origin(api, url); }))
    throw bad_input("not an OpenReview forum; download the file, and give its path");
  const auto match = id.find(start);
  if (!match) throw bad_input("the URL names no forum; it should end in /forum?id=ID");
  return match->groups[1];
}

class Client {
 public:
  Client(std::string api, std::string forum) : address_(std::move(api) + "/notes?forum=" + std::move(forum)) {
    if (token_.starts_with("Bearer ")) token_.erase(0, 7);
    token_.erase(token_.find_last_not_of(" \r\n") + 1);
    if (std::ranges::any_of(token_, [](char c) { return c <= ' '; }))
      throw bad_input("OPENREVIEW_TOKEN has a space or a control character in it");
  }

  // Empty where this API does not have the forum.
  Json all_notes() {
    Json notes = Json::array();
    std::set<std::string> seen;
    // A server may send fewer than were asked for, so only its count, or a page with nothing new, is the end.
    for (std::size_t offset = 0;;) {
      const Json page = fetch_page(offset);
      const std::size_t before = notes.size();
      for (const Json& note : page["notes"]) {
        if (seen.insert(note.contains("id") ? note["id"].dump() : "").second) notes.push_back(note);
      }
      offset += page["notes"].size();
      const Json* count = find_member(page, "count");
      if (notes.size() == before || (count != nullptr && count->is_number() && *count <= offset))
        return notes;
    }
  }

 private:
  Json fetch_page(std::size_t offset) {
    for (int attempt = 1;; ++attempt) {
      std::string body;
      const encoder::HttpResponse response = encoder::send_request(
          {.url = fmt::format("{}&limit={}&offset={}", address_, page_size, offset),
           .token = token_,
           .patience = 30,
           .on_body = [&](long /*status*/, std::string_view bytes) {
             received_ += bytes.size();
             if (received_ > most_bytes)
               throw bad_input("the forum is larger than the limit of {} MB", most_bytes / 1'000'000);
             body += bytes;
           }});
      if (response.status == 200 && response.fault.empty()) return read_page(body);
      if (response.status == 404 && offset == 0) return {{"notes", Json::array()}};
      if (response.status == 401 || response.status == 403) refuse(response.status);
      const bool passing = response.status == 429 || response.status >= 500 ||
                           (!response.fault.empty() && !response.unreachable);
      const std::string asked = response.header("retry-after");
      const bool stated = !asked.empty() && std::isdigit(static_cast<unsigned char>(asked[0])) != 0;
      const double wait = stated ? std::strtod(asked.c_str(), nullptr) : 0.25 * (1 << attempt);
      if (!passing || attempt == attempts || wait > longest_wait) {
        throw failure("{} {}{}", address_,
                      response.fault.empty() ? fmt::format("answered with status {}", response.status)
                                             : "failed: " + response.fault,
                      response.redirect.empty() ? passing ? "; try again later" : ""
                                                : ", a redirect, which is not followed");
      }
      std::this_thread::sleep_for(std::chrono::duration<double>(wait));
    }
  }

  Json read_page(const std::string& body) const {
    Json page = body.starts_with('{') ? at_place(address_, [&] { return parse_json(body); }) : Json();
    if (!page.contains("notes") || !page["notes"].is_array())
      throw failure("{} did not answer with notes", address_);
    return page;
  }

  [[noreturn]] void refuse(long status) const {
    throw bad_input(
        "OpenReview refused {} (status {}). Sign in with your browser, open {} there, save the page as "
        "forum.json, and run `argmine pairs forum.json`. Or set OPENREVIEW_TOKEN to a current token of your "
        "own",
        token_.empty() ? "a request without a token" : "your token", status, address_);
  }

  std::string address_;
  std::string token_ = encoder::environment("OPENREVIEW_TOKEN");
  std::size_t received_ = 0;
};

}  // namespace

bool is_url(std::string_view input) { return input.starts_with("https://") || input.starts_with("http://"); }

Document fetch_forum(const std::string& url) {
  return at_place(url, [&] {
    const std::vector<std::string> apis = api_urls();
    const std::string id = forum_id(url, apis);
    for (const std::string& api : apis) {
      if (const Json notes = Client(api, id).all_notes(); !notes.empty()) return Document{url, notes.dump()};
    }
    throw bad_input("OpenReview shows no such forum; check its id, or set OPENREVIEW_TOKEN if it is private");
  });
}

}  // namespace argmine::threads
