#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "fake_hub.h"
#include "references.h"

namespace argmine::tests {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

class ModelsCommand : public testing::Test {
 protected:
  ModelsCommand() {
    ship("pairs-lite", nullptr);
    ship("pairs-base", {{"name", "owner/tiny"}, {"commit", hub.script().commit}});
  }

  void ship(const std::string& name, const Json& encoder) const {
    const Json config = {{"format", 1}, {"task", "pairs"}, {"encoder", encoder}, {"recipe", {{"seed", 7}}}};
    scratch.write("models/" + name + "/config.json", config.dump());
    scratch.write("models/" + name + "/weights.safetensors", std::string(200'000, 0));
    scratch.write("models/" + name + "/README.md", "# The card of " + name + "\n");
  }

  Outcome run(std::vector<std::string> arguments, const std::string& variable = "HF_HUB_OFFLINE=") const {
    arguments.insert(arguments.begin(), "models");
    std::vector<std::string> variables = environment();
    variables.push_back(variable);
    return run_argmine(arguments, "", variables);
  }

  std::vector<std::string> environment() const {
    return {"ARGMINE_SHARE=" + scratch.path(),
            "HF_HOME=" + scratch.path("home"),
            "HF_HUB_CACHE=",
            "HUGGINGFACE_HUB_CACHE=",
            "HF_ENDPOINT=" + hub.url() + "/",
            "HF_TOKEN=made-up",
            "HF_HUB_OFFLINE="};
  }

  // `models fetch`, left running.
  pid_t start_fetch() const {
    std::vector<std::string> words = environment();
    words.insert(words.begin(), "env");
    words.insert(words.end(), {program_path(), "models", "fetch"});
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    pid_t process = 0;
    if (posix_spawnp(&process, "env", nullptr, nullptr, pointers.data(), environ) != 0)
      throw std::runtime_error("cannot start argmine");
    return process;
  }

  bool holds_partial_download(std::size_t bytes) const {
    std::error_code missing;
    return std::ranges::any_of(
        fs::directory_iterator(scratch.path("home/hub/models--owner--tiny/blobs"), missing),
        [&](const auto& entry) {
          return entry.path().extension() == ".incomplete" && entry.file_size(missing) == bytes;
        });
  }

  void expect_the_next_fetch_to_go_on_from(std::size_t bytes) {
    EXPECT_THAT(run({}).out, HasSubstr("not fetched"));
    hub.take_requests();
    const Outcome next = run({"fetch"});
    ASSERT_EQ(next.status, 0) << next.err;
    EXPECT_EQ(hub.take_requests().back().range, "bytes=" + std::to_string(bytes) + "-");
    EXPECT_TRUE(read_bytes(next.out.substr(0, next.out.size() - 1) + "/model.safetensors") ==
                hub.script().files.at("model.safetensors"));
  }

  Scratch scratch;
  FakeHub hub;
};

TEST_F(ModelsCommand, FetchingMakesAModelReady) {
  EXPECT_THAT(run({}).out, AllOf(ContainsRegex("pairs-base +0.2 MB +not fetched +owner/tiny"),
                                 ContainsRegex("pairs-lite +0.2 MB +ready +none")));
  EXPECT_TRUE(hub.take_requests().empty());

  const Outcome fetched = run({"fetch"});
  EXPECT_EQ(fetched.status, 0) << fetched.err;
  EXPECT_EQ(fetched.out,
            scratch.path("home/hub/models--owner--tiny/snapshots/" + hub.script().commit + "\n"));
  EXPECT_EQ(hub.take_requests().at(0).authorization, "Bearer made-up");

  const std::string lines = run({"list", "--format", "json"}).out;
  const Json first = parse_json(lines.substr(0, lines.find('\n')));
  EXPECT_EQ(first.at("name"), "pairs-base");
  EXPECT_EQ(first.at("ready"), true);
}

TEST_F(ModelsCommand, FetchesAnEncoderByName) {
  EXPECT_THAT(
      run({"fetch", "owner/tiny@" + hub.script().commit}, "HF_HUB_CACHE=" + scratch.path("other")).out,
      testing::StartsWith(scratch.path("other/models--owner--tiny/")));
  const Outcome offline = run({"fetch", "pairs-base"}, "HF_HUB_OFFLINE=True");
  EXPECT_EQ(offline.status, 1);
  EXPECT_THAT(offline.err, HasSubstr("HF_HUB_OFFLINE is set"));
}

TEST_F(ModelsCommand, ADownloadGoesOnAfterAKill) {
  hub.script().broken_transfers = 1;
  hub.script().stall = true;
  const pid_t process = start_fetch();
  while (!holds_partial_download(hub.script().bytes_before_break)) {
    ASSERT_EQ(waitpid(process, nullptr, WNOHANG), 0);
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  kill(process, SIGKILL);
  waitpid(process, nullptr, 0);
  expect_the_next_fetch_to_go_on_from(hub.script().bytes_before_break);
}

TEST_F(ModelsCommand, ADownloadNamesAFullDiskAndGoesOnAfterIt) {
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{50'000, usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &small);
  const Outcome full = run({"fetch"});
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, HasSubstr(".incomplete: cannot write: File too large"));
  expect_the_next_fetch_to_go_on_from(small.rlim_cur);
}

TEST_F(ModelsCommand, ShowsACard) {
  EXPECT_THAT(run({"show", "pairs-base"}).out, HasSubstr("# The card of pairs-base"));
  EXPECT_EQ(parse_json(run({"show", scratch.path("models/pairs-lite"), "--format", "json"}).out)
                .at("recipe")
                .at("seed"),
            7);
  const Outcome unknown = run({"show", "pairs-huge"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("pairs-huge: no such model"));
}

}  // namespace
}  // namespace argmine::tests
