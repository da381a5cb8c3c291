#include <sstream>

#include "helpers.h"

namespace argmine::tests {
namespace {

using testing::HasSubstr;

// The verbs that a help text lists.
std::vector<std::string> verbs_in(const std::string& help) {
  const std::size_t list = help.find("SUBCOMMANDS:\n");
  if (list == std::string::npos) return {};
  std::istringstream lines(help.substr(list, help.find("\n\n", list) - list));
  std::vector<std::string> verbs;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  ") && line[2] != ' ') verbs.push_back(line.substr(2, line.find(' ', 2) - 2));
  }
  return verbs;
}

TEST(Usage, EveryVerbsHelpHasAnExample) {
  const std::vector<std::string> verbs = verbs_in(run_argmine({"--help"}).out);
  EXPECT_THAT(verbs, testing::IsSupersetOf({"pairs", "tree", "evaluate", "serve"}));
  for (const std::string& verb : verbs) {
    const std::string help = run_argmine({verb, "--help"}).out;
    EXPECT_THAT(help, testing::ContainsRegex("Examples?:[ \n]+argmine " + verb));
    for (const std::string& second : verbs_in(help))
      EXPECT_THAT(run_argmine({verb, second, "--help"}).out, HasSubstr("Example")) << verb << " " << second;
  }
}

TEST(Usage, ASlipSuggestsTheNearestName) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> slips = {
      {{"piars", "a", "b"}, "'pairs'"},
      {{"evaluate", "tre", "a"}, "'tree'"},
      {{"pairs", "a", "b", "--modle", "lite"}, "'--model'"},
      {{"tree", "--fromat=json", "a"}, "'--format'"},
      {{"crossval", "pairs-lite", "--data", "examples", "--set", "epoch=1"}, "'training.epochs'"}};
  for (const auto& [words, nearest] : slips) {
    const Outcome outcome = run_argmine(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("the nearest is " + nearest));
  }
}

}  // namespace
}  // namespace argmine::tests
