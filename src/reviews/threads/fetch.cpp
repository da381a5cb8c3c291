#include "reviews/threads/fetch.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "support/environment.h"
#include "support/errors.h"
#include "support/http.h"
#include "support/json.h"
#include "support/retries.h"
#include "text/pattern.h"

namespace argmine::threads {
namespace {

constexpr std::size_t page_size = 1000;
constexpr std::size_t most_bytes = 50'000'000;

std::vector<std::string> api_urls() {
  std::istringstream listed(
      environment("OPENREVIEW_API_URLS", "https://api2.openreview.net https://api.openreview.net"));
  std::vector<std::string> urls;
  for (std::string url; listed >> url;) urls.push_back(url.substr(0, url.find_last_not_of('/') + 1));
  return urls;
}

// Enough of any bytes for a pattern to read.
std::string ascii_start(const std::string& bytes) {
  std::string start = bytes.substr(0, 2000);
  std::ranges::replace_if(start, [](unsigned char c) { return c > 127; }, '?');
  return start;
}

std::string forum_id(const std::string& url, const std::vector<std::string>& apis) {
  static const text::Pattern home(R"(^https?://(?:www\.|api2?\.)?openreview\.net/)");
  static const text::Pattern id(R"([?&](?:id|forum)=([\w-]{1,64})(?:$|[&#]))");
  const std::string start = ascii_start(url);
  if (!home.find(start) && std::ranges::none_of(apis, [&](const auto& api) { return same_origin(api, url); }))
    throw bad_input("not an OpenReview forum; download the file, and give its path");
  const auto match = id.find(start);
  if (!match) throw bad_input("the URL names no forum; it should end in /forum?id=ID");
  return match->groups[1];
}

// A 429 says "... Please try again in 30 minutes and 8 seconds".
std::optional<double> wait_in_body(const std::string& body) {
  static const text::Pattern stated(R"((?:again|retry) (?:in|after) (?=\d)(?:(\d{1,6}) ?h\w*(?:[ ,]|and)*)?)"
                                    R"((?:(\d{1,6}) ?min\w*(?:[ ,]|and)*)?(?:(\d{1,6}(?:\.\d+)?) ?s)?)");
  const auto match = stated.find(ascii_start(body));
  if (!match || (match->groups[1] + match->groups[2] + match->groups[3]).empty()) return std::nullopt;
  double seconds = 0;
  for (std::size_t unit = 1; unit <= 3; ++unit) seconds = 60 * seconds + std::stod("0" + match->groups[unit]);
  return seconds;
}

std::string notes_address(const std::string& api, const std::string& forum) {
  return api + "/notes?forum=" + forum;
}

// A forum's id does not say which API has it, so the advice names them all.
std::string how_to_get_in(const std::vector<std::string>& apis, const std::string& forum) {
  std::vector<std::string> pages;
  pages.reserve(apis.size());
  for (const std::string& api : apis) pages.push_back(notes_address(api, forum));
  return fmt::format(
      "OpenReview now wants a token for every forum, even a public one. To do without, "
      "sign in with your browser, open {} there, save the page that has notes as forum.json, and run "
      "`argmine pairs forum.json`. Or set OPENREVIEW_TOKEN to a token, which lasts an hour. Sign in with "
      "openreview-py to get one: "
      "python -c \"import getpass, openreview; "
      "print(openreview.api.OpenReviewClient(baseurl='https://api2.openreview.net', username='YOUR_EMAIL', "
      "password=getpass.getpass()).token)\"",
      fmt::join(pages, " and "));
}

class Client {
 public:
  Client(std::string address, std::string token, std::string advice)
      : address_(std::move(address)), token_(std::move(token)), advice_(std::move(advice)) {}

  // Empty where this API does not have the forum.
  Json all_notes() {
    Json notes = Json::array();
    std::set<std::string> seen;
    // A server may send fewer than were asked for, so only its count, or a page with nothing new, is the end.
    Json count;
    for (std::size_t offset = 0;;) {
      const Json page = fetch_page(offset);
      const std::size_t before = notes.size();
      for (const Json& note : page["notes"]) {
        if (seen.insert(note.contains("id") ? note["id"].dump() : "").second) notes.push_back(note);
      }
      offset += page["notes"].size();
      if (page.contains("count")) count = page["count"];
      if (notes.size() == before || (count.is_number() && count <= offset)) return notes;
    }
  }

 private:
  Json fetch_page(std::size_t offset) {
    for (Retries retries;;) {
      std::string body;
      HttpResponse response = send_request(
          {.url = fmt::format("{}&count=true&limit={}&offset={}", address_, page_size, offset),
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
      // No message quotes the server, which may have quoted the token.
      if (response.status == 401 || response.status == 403) {
        throw bad_input("{} was refused (status {}). {}",
                        token_.empty() ? "a request without a token" : "your token, which may have expired,",
                        response.status, advice_);
      }
      response.wait = std::max(response.wait, wait_in_body(response.error_body));
      if (retries.wait_after(response)) continue;
      throw failure(
          "{} {}{}", address_,
          response.fault.empty() ? fmt::format("answered with status {}", response.status)
                                 : "failed: " + response.fault,
          response.redirect.empty() ? when_to_try_again(response) : ", a redirect, which is not followed");
    }
  }

  Json read_page(const std::string& body) const {
    Json page = body.starts_with('{') ? at_place(address_, [&] { return parse_json(body); }) : Json();
    if (!page.contains("notes") || !page["notes"].is_array())
      throw failure("{} did not answer with notes", address_);
    return page;
  }

  std::string address_;
  std::string token_;
  std::string advice_;
  std::size_t received_ = 0;
};

}  // namespace

bool is_url(std::string_view input) { return input.starts_with("https://") || input.starts_with("http://"); }

Document fetch_forum(const std::string& url) {
  return at_place(url, [&] {
    const std::vector<std::string> apis = api_urls();
    const std::string id = forum_id(url, apis);
    const auto token = clean_token(environment("OPENREVIEW_TOKEN"));
    if (!token) throw bad_input("OPENREVIEW_TOKEN has a space or a control character in it");
    for (const std::string& api : apis) {
      const Json notes = Client(notes_address(api, id), *token, how_to_get_in(apis, id)).all_notes();
      if (!notes.empty()) return Document{url, notes.dump()};
    }
    throw bad_input("OpenReview shows no such forum; check its id, and {}",
                    token->empty() ? "set OPENREVIEW_TOKEN" : "that your account may read it");
  });
}

}  // namespace argmine::threads
