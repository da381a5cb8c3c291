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

TEST(Migration, RecallsAShippedRecipeAsItWasWithTheUsersOwnSettings) {
  const Recipe then = Recipe::load("pairs-base", {"training.epochs=2"}).as_first_released();
  EXPECT_EQ(then.text("matcher"), "");
  EXPECT_EQ(then.integer("members"), 4);
  EXPECT_EQ(then.integer("data.misleading"), 0);
  EXPECT_EQ(then.integer("training.epochs"), 2);
  EXPECT_EQ(Recipe::load("pairs-lite", {"members=3"}).as_first_released().integer("members"), 3);
}

TEST(Migration, KeepsACheckpointsKeyUnlessANewerSettingChangesSomething) {
  EXPECT_FALSE(parse_json(checkpoint_key(Recipe::load("discourse-lite"))).contains("model"));
  EXPECT_EQ(parse_json(checkpoint_key(Recipe::load("discourse-lite", {"model=other"})))["model"], "other");
}

}  // namespace
}  // namespace argmine::learning
