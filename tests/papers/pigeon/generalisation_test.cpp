// A network can fit a few documents and still find no pair in another. So each is scored on documents that it
// has not seen, where few of the targets are positive and the order of the replies says nothing.
#include <fmt/format.h>

#include <cstdlib>

#include "helpers.h"
#include "learning/registry.h"
#include "support/random.h"

namespace argmine {
namespace {

// Each review has six numbered points among its small talk, and its rebuttal takes up five of them.
std::string documents(std::uint64_t first, std::uint64_t count) {
  std::string file;
  for (std::uint64_t d = first; d < first + count; ++d) {
    Random random({d});
    std::vector<std::string> topics = {"loss",   "data", "baselines", "section",
                                       "convex", "half", "cafe",      "angst"};
    random.shuffle(topics);
    std::vector<std::size_t> order = {0, 1, 2, 3, 4, 5};
    for (const std::string side : {"Review", "Reply"}) {
      for (const std::size_t k : order) {
        if (random.chance(0.5)) file += fmt::format("<sep> Thank you.\tO\tO\t{}\t{}\n", side, d);
        const std::array stray = {topics[random.below(8)], topics[random.below(8)], topics[random.below(8)]};
        file += fmt::format("<sep> {0}. {1} {2} in the {3} of the {4}.\tB-{5}\tB-{0}\t{5}\t{6}\n", k + 1,
                            side == "Review" ? "Weak" : "Added", topics[k], stray[0], stray[1], side, d);
        if (random.chance(0.5))
          file += fmt::format("We hold the {0}.\tI-{1}\tI-{2}\t{1}\t{3}\n", stray[2], side, k + 1, d);
      }
      random.shuffle(order);
      order.pop_back();
    }
    file += "\n";
  }
  return file;
}

class Unseen : public testing::TestWithParam<std::vector<std::string>> {};

TEST_P(Unseen, DocumentsArePaired) {
  const tests::Scratch scratch;
  setenv("XDG_CACHE_HOME", scratch.path("cache").c_str(), 1);
  std::vector<std::string> settings(GetParam().begin() + 1, GetParam().end());
  settings.emplace_back("decoding.choose=false");
  const Json scores = learning::train(
      {.recipe = learning::Recipe::load(GetParam().front(), settings),
       .data = {scratch.write("train.txt", documents(0, 150))},
       .dev = {scratch.write("dev.txt", documents(1000, 30))},
       .output = scratch.path("model"),
       .options = {
           .threads = 1, .encoder = "tests/encoder/data/bert", .on_notice = [](const std::string&) {}}});
  EXPECT_GT(scores.at("am_f1"), 90);
  // Pairing every point with every reply would score 29.
  EXPECT_GT(scores.at("ape_f1"), 60);
}

using Words = std::vector<std::string>;
// A perceptron over the sum of two sentences takes longer to learn that they match.
INSTANTIATE_TEST_SUITE_P(Recipes, Unseen,
                         testing::Values(Words{"pl-h-lstm-crf", "training.epochs=30"},
                                         Words{"mt-h-lstm-crf", "training.epochs=30"}, Words{"mlmc"},
                                         Words{"mgf"}, Words{"mrc-ape"},
                                         Words{"pigeon", "pair_tagger.edges=false", "decoding.pairs=union"}));

}  // namespace
}  // namespace argmine
