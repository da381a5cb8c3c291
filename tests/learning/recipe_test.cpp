#include "learning/recipe.h"

#include "helpers.h"

namespace argmine::learning {
namespace {

using testing::HasSubstr;
using tests::refusal;

TEST(Recipe, TakesOverridesOfTheRightType) {
  const Recipe recipe = Recipe::load(
      "pairs-lite", {"training.epochs=2", "network.dilations=[3]", "encoder.name=a/b", "loss.cells=1"});
  EXPECT_EQ(recipe.name(), "pairs-lite");
  EXPECT_EQ(recipe.integer("training.epochs"), 2);
  EXPECT_EQ(recipe.integers("network.dilations"), std::vector{3});
  EXPECT_EQ(recipe.text("encoder.name"), "a/b");
  EXPECT_EQ(recipe.number("loss.cells"), 1.0);
  EXPECT_THAT(refusal([&] { recipe.integer("training.epochs", 3, 9); }), HasSubstr("from 3 to 9, not 2"));
}

TEST(Recipe, RefusesSlips) {
  EXPECT_THAT(refusal([] { Recipe::load("pairs-lite", {"epoch=2"}); }),
              HasSubstr("the nearest is 'training.epochs'"));
  EXPECT_THAT(refusal([] { Recipe::load("pairs-lite", {"seed=many"}); }),
              HasSubstr("--set seed=many: the value must be"));
  EXPECT_THAT(refusal([] { Recipe::load("pairs-light"); }), HasSubstr("pairs-lite"));
}

TEST(Recipe, ExtendsAnother) {
  const tests::Scratch scratch;
  const Recipe recipe =
      Recipe::load(scratch.write("mine.toml", "extends = 'pairs-lite'\n[training]\nepochs = 99"));
  EXPECT_EQ(recipe.name(), "mine");
  EXPECT_EQ(recipe.integer("training.epochs"), 99);
  EXPECT_EQ(recipe.text("task"), "pairs");
  EXPECT_THAT(refusal([&] { Recipe::load(scratch.write("a.toml", "extends = 'pairs-lite'\nsead = 1")); }),
              HasSubstr("'seed'"));
  EXPECT_THAT(refusal([&] { Recipe::load(scratch.write("b.toml", "\nseed = = 1")); }),
              HasSubstr("b.toml:2: not valid TOML"));
  EXPECT_THAT(refusal([&] { Recipe::load(scratch.write("c.toml", "extends = 'c.toml'")); }),
              HasSubstr("circle"));
}

TEST(Recipe, TakesKeysInAnyCaseButLeavesTheNamesOfFolders) {
  const tests::Scratch scratch;
  EXPECT_EQ(Recipe::load(scratch.write("a.toml", "Extends = 'pairs-lite'\n[TRAINING]\nEpochs = 99"))
                .integer("training.epochs"),
            99);
  EXPECT_EQ(
      Recipe::load(scratch.write("b.toml", "[Encoder.Words]\nMyBank = 5")).integer("encoder.words.MyBank"),
      5);
}

TEST(Recipe, NoticesASlipInARecipeThatExtendsNone) {
  const tests::Scratch scratch;
  std::vector<std::string> notices;
  const Options options{.on_notice = [&](const std::string& notice) { notices.push_back(notice); }};
  Recipe::load(scratch.write("a.toml", read_bytes("recipes/discourse-lite.toml")), {}, options);
  Recipe::load(scratch.write("b.toml", "seed = 1\n[encoder]\nlayrs = [6]\nwords.mine = 5"), {}, options);
  EXPECT_THAT(notices,
              testing::ElementsAre(testing::EndsWith("b.toml: the setting 'encoder.layrs' is unknown and has "
                                                     "no effect; the nearest is 'encoder.layers'")));
}

}  // namespace
}  // namespace argmine::learning
