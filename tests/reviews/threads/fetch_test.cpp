// A forum's URL, against local servers that answer as OpenReview's two APIs do.
#include <fmt/format.h>
#include <httplib.h>

#include <mutex>
#include <thread>

#include "reviews/mining.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// It answers with each of `faults` once, under `message`, and then with the notes, four to a page.
class FakeApi {
 public:
  explicit FakeApi(Json notes, std::vector<int> faults = {}, std::string message = "")
      : notes_(std::move(notes)), faults_(std::move(faults)), message_(std::move(message)) {
    server_.Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
      answer(request, response);
    });
    url = fmt::format("http://127.0.0.1:{}", server_.bind_to_any_port("127.0.0.1"));
    thread_ = std::jthread([this] { server_.listen_after_bind(); });
    server_.wait_until_ready();
  }
  ~FakeApi() { server_.stop(); }

  // The Authorization header of each request so far.
  std::vector<std::string> requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

  std::string url;

 private:
  void answer(const httplib::Request& request, httplib::Response& response) {
    const std::scoped_lock lock(mutex_);
    requests_.push_back(request.get_header_value("Authorization"));
    if (requests_.size() <= faults_.size()) {
      response.status = faults_[requests_.size() - 1];
      if (response.status == 302) return response.set_redirect(message_);
      if (message_.empty()) response.set_header("Retry-After", "0");
      return response.set_content(Json{{"name", "Error"}, {"message", message_}}.dump(), "application/json");
    }
    Json page = Json::array();
    if (request.path == "/notes" && request.get_param_value("forum") == "tableTrim42") {
      for (std::size_t i = std::stoul(request.get_param_value("offset"));
           i < notes_.size() && page.size() < 4; ++i)
        page.push_back(notes_[i]);
    }
    Json answer = {{"notes", page}};
    if (request.get_param_value("count") == "true") answer["count"] = notes_.size();
    response.set_content(answer.dump(), "application/json");
  }

  Json notes_;
  std::vector<int> faults_;
  std::string message_;
  mutable std::mutex mutex_;
  std::vector<std::string> requests_;
  httplib::Server server_;
  std::jthread thread_;
};

Json example_notes() { return parse_json(example("forum.json").text)["notes"]; }

Outcome fetch(const std::string& site, const std::string& apis, const std::string& token = "") {
  return run_argmine(
      {"pairs", site + "/forum?id=tableTrim42&noteId=review1", "--model", "lite", "--format", "json"}, "",
      {"OPENREVIEW_API_URLS=" + apis, "OPENREVIEW_TOKEN=" + token, "no_proxy=127.0.0.1"});
}

TEST(Fetch, PagesRetriesAndTriesBothApis) {
  const FakeApi without(Json::array());
  const FakeApi with(example_notes(), {503, 429});
  const Outcome outcome = fetch(with.url, without.url + " " + with.url, "made-up");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out,
            run_argmine({"pairs", "examples/forum.json", "--model", "lite", "--format", "json"}).out);
  EXPECT_EQ(without.requests().size(), 1U);
  EXPECT_THAT(with.requests(), AllOf(testing::SizeIs(2 + 3), Each("Bearer made-up")));
}

TEST(Fetch, NeverRetriesARefusal) {
  for (const int status : {401, 403}) {
    const FakeApi api(example_notes(), {status});
    const Outcome outcome = fetch(api.url, api.url);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr(std::to_string(status)), HasSubstr("Sign in"), HasSubstr("forum.json")));
    EXPECT_THAT(api.requests(), ElementsAre(""));
  }
}

TEST(Fetch, ARefusalSaysHowToGetATokenAndWhereToSaveFrom) {
  const FakeApi first(example_notes(), {403}, "made-up has expired"), second(example_notes());
  const Outcome outcome = fetch(first.url, first.url + " " + second.url, "made-up");
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("a token for every forum"), HasSubstr("openreview-py"),
                    HasSubstr(first.url + "/notes?forum=tableTrim42"),
                    HasSubstr(second.url + "/notes?forum=tableTrim42"), testing::Not(HasSubstr("made-up"))));
}

TEST(Fetch, WaitsOutAShortWaitInTheBodyAndNamesALongOne) {
  const FakeApi brief(example_notes(), {429}, "Too many requests. Please try again in 1 second (2026-1)");
  EXPECT_EQ(fetch(brief.url, brief.url).status, 0);
  const FakeApi slow(example_notes(), {429},
                     "Too many requests. Please try again in 30 minutes and 8 seconds");
  const Outcome outcome = fetch(slow.url, slow.url);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("status 429; try again in 31 minutes"));
  EXPECT_EQ(slow.requests().size(), 1U);
}

TEST(Fetch, TheTokenFollowsNoRedirect) {
  const FakeApi other(example_notes());
  const FakeApi api(example_notes(), {302}, other.url + "/notes?forum=tableTrim42&offset=0");
  EXPECT_THAT(fetch(api.url, api.url, "made-up").err, HasSubstr("a redirect, which is not followed"));
  EXPECT_TRUE(other.requests().empty());
}

TEST(Fetch, GivesUpOnAServerThatKeepsFailing) {
  const FakeApi api(example_notes(), std::vector(20, 500));
  const Outcome outcome = fetch(api.url, api.url, "made-up");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("status 500"), testing::Not(HasSubstr("made-up"))));
  EXPECT_EQ(api.requests().size(), 4U);
}

TEST(Fetch, SendsNothingToAnotherSite) {
  const FakeApi api(Json::array());
  const FakeApi other(example_notes());
  const Outcome outcome = fetch(other.url, api.url, "made-up");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("not an OpenReview forum"));
  EXPECT_TRUE(other.requests().empty());
  EXPECT_THAT(fetch(api.url, api.url).err, HasSubstr("no such forum"));
}

}  // namespace
}  // namespace argmine::tests
