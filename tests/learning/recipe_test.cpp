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

}  // namespace
}  // namespace argmine::learning
