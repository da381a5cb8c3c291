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
    return run_argmine(arguments, "",
                       {"ARGMINE_SHARE=" + scratch.path(), "HF_HOME=" + scratch.path("home"), "HF_HUB_CACHE=",
                        "HF_ENDPOINT=" + hub.url() + "/", "HF_TOKEN=made-up", "HF_HUB_OFFLINE=", variable});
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
