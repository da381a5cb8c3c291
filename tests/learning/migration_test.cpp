#include "learning/migration.h"

#include "helpers.h"

namespace argmine::learning {
namespace {

TEST(Migration, GivesAnOlderRecipeTheModelThatItMeant) {
  EXPECT_EQ(upgrade_recipe({{"task", "tree"}})["model"], "crf");
  EXPECT_EQ(upgrade_recipe({{"task", "discourse"}})["model"], "span-chart");
  EXPECT_EQ(upgrade_recipe({{"task", "tree"}, {"model", "dbap"}})["model"], "dbap");
}

TEST(Migration, ReachesARecipeFileOfTheUsersOwn) {
  const tests::Scratch scratch;
  EXPECT_EQ(Recipe::load(scratch.write("mine.toml", "task = 'labels'\nseed = 1")).text("model"), "bilstm");
}

TEST(Migration, KeepsACheckpointsKeyUnlessANewerSettingChangesSomething) {
  EXPECT_FALSE(parse_json(checkpoint_key(Recipe::load("discourse-lite"))).contains("model"));
  EXPECT_EQ(parse_json(checkpoint_key(Recipe::load("discourse-lite", {"model=other"})))["model"], "other");
}

}  // namespace
}  // namespace argmine::learning
