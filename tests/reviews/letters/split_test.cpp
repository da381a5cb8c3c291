// What holds for any letter, and the training of the model that splits it.
#include "reviews/letters/split.h"

#include "reviews/letters/typed_styles.h"
#include "reviews/mining.h"
#include "reviews/training/invented.h"
#include "reviews/training/letter_layouts.h"
#include "text/unicode.h"

namespace argmine::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Document any_letter(std::uint64_t seed) {
  Random random({seed, 7});
  const std::vector<reviews::Dialogue> none(1);
  Document letter =
      letters::render(letters::varied_content(none[0], none, random), letters::Layout::draw(random), random)
          .document;
  // People's letters are less orderly.
  std::u32string text = text::to_utf32(letter.text);
  for (std::size_t left = text.empty() ? 0 : random.below(12); left > 0; --left)
    text[random.below(text.size())] = reviews::pick({U'\n', U'>', U'*', U':', U' ', U'é', U'\r'}, random);
  letter.text = text::to_utf8(text);
  return letter;
}

TEST(Letters, LoseNoCharacterAndUseNoneTwice) {
  const ThreadMiner miner(PairMiner("lite", {}, "none"));
  const std::vector<Document> review = {example("letter-reviews/reviewer-1.txt")};
  int read = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const Document letter = any_letter(seed);
    Thread thread;
    try {
      thread = miner.mine_letter(letter, seed % 3 == 0 ? review : std::vector<Document>());
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), HasSubstr("nothing in it reads as"));
      continue;
    }
    ++read;
    std::set<std::pair<std::size_t, std::size_t>> spans;
    std::size_t comments = 0;
    for (const Section& section : thread.split) {
      comments += section.items.size();
      for (const LetterItem& item : section.items)
        spans.insert({{item.comment.start, item.comment.end}, {item.reply.start, item.reply.end}});
    }
    for (const UnusedText& part : thread.not_used) spans.emplace(part.span.start, part.span.end);
    const std::u32string text = text::to_utf32(letter.text);
    std::vector<int> uses(text.size());
    for (const auto& [start, end] : spans) {
      for (std::size_t i = start; i < end; ++i) ++uses[i];
    }
    for (std::size_t i = 0; i < text.size(); ++i)
      ASSERT_TRUE(uses[i] == 1 || text::is_space(text[i])) << seed << " at " << i;
    for (const ArgumentPairs& own : thread.reviews) comments -= own.review.arguments.size();
    EXPECT_TRUE(seed % 3 == 0 || comments == 0) << seed;
  }
  EXPECT_GT(read, 100);
}

TEST(Letters, ShowAGuessAsUnsureAndSaySo) {
  const ThreadMiner miner(PairMiner("lite", {}, "none"));
  int guesses = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Thread thread = miner.mine_letter({"l.txt", any_letter(seed).text + "\n\nPlease add a map."});
    const auto is_guess = [](const LetterItem& item) { return item.probability < letters::sure_reading; };
    std::ptrdiff_t unsure = 0;
    for (const Section& section : thread.split) unsure += std::ranges::count_if(section.items, is_guess);
    if (unsure > 0) {
      ++guesses;
      EXPECT_THAT(thread.notices, testing::Contains(HasSubstr("could not read this part")));
    }
    for (const ArgumentPairs& own : thread.reviews)
      unsure -= std::ranges::count(own.review.arguments, Status::unsure, &Argument::status);
    EXPECT_EQ(unsure, 0) << seed;
  }
  EXPECT_GT(guesses, 0);
}

TEST(Letters, AreNotUpsetByAStrayMark) {
  const std::string plain = example("letter.txt").text;
  std::string marked = plain;
  marked.insert(marked.find("Response: We have repeated"), "> ");
  const ThreadMiner miner(lite());
  const Document coloured{
      "",
      plain,
      {{{plain.find("Response: We agree"), plain.find("Comment 2: Please state")}, "colour 1C1D1E"}}};
  for (const Document& letter : {Document{"", marked}, coloured})
    EXPECT_EQ(gaps_of(miner.mine_letter(letter)), gaps_of(miner.mine_letter({"", plain})));
}

TEST(TypedStyles, AreFoundAsMarkdownShowsThem) {
  EXPECT_THAT(letters::typed_styles(U"*Why p < 0.05*, and 2*3?*"),
              ElementsAre(StyledSpan{{0, 25}, "italics"}));
  EXPECT_THAT(letters::typed_styles(U"Why? **So.**\n\n> a_b_c"),
              ElementsAre(StyledSpan{{5, 12}, "bold"}, StyledSpan{{14, 21}, "\">\""}));
}

TEST(LetterModel, IsTrainedScoredAndUsedFromTheCommandLine) {
  const Scratch scratch;
  const std::string data = scratch.path("pairs.jsonl");
  ASSERT_EQ(run_argmine({"pairs", "--letter", "examples/letter.txt", "--model", "lite", "-o", data}).status,
            0);
  const std::string model = scratch.path("model");
  const Outcome trained = run_argmine({"train", "letters-lite", "--data", data, "-o", model, "--set",
                                       "training.epochs=150", "--set", "network.width=24", "--threads", "1"});
  ASSERT_EQ(trained.status, 0) << trained.err;
  const Json scores =
      parse_json(run_argmine({"evaluate", "letters", data, "--model", model, "--format", "json"}).out);
  EXPECT_GE(scores["labelled_replies_f1"], 80);
  const Outcome used = run_argmine({"pairs", "--letter", "examples/letter.txt", "--model", "lite",
                                    "--splitter", model, "--format", "json"});
  EXPECT_EQ(records_of(used.out).size(), 3U) << used.err;
  EXPECT_THAT(
      run_argmine({"pairs", "--letter", "examples/letter.txt", "--splitter", scratch.path("none")}).err,
      HasSubstr("no such model"));
}

}  // namespace
}  // namespace argmine::tests
