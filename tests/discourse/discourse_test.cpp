#include <fmt/format.h>

#include "argmine/discourse_parser.h"
#include "discourse/bracketing.h"
#include "discourse/segmentation.h"
#include "discourse/training/treebank.h"
#include "discourse/word_states.h"
#include "formats/trees/rs3.h"
#include "formats/trees/unit_text.h"
#include "helpers.h"
#include "support/json.h"

namespace argmine::discourse {
namespace {

using formats::unit_lines;
using testing::ElementsAre;
using testing::HasSubstr;
using tests::refusal;
using tests::run_argmine;

const DiscourseParser& lite() {
  static const DiscourseParser parser("lite");
  return parser;
}

std::string repeated(const std::string& text, int times) {
  std::string whole;
  for (int i = 0; i < times; ++i) whole += text;
  return whole;
}

DiscourseTree flat_tree(const std::vector<std::string>& segments) {
  std::string body;
  for (std::size_t i = 0; i < segments.size(); ++i)
    body += fmt::format("<segment id='{}'>{}</segment>", i + 1, segments[i]);
  return formats::parse_rs3("<rst><body>" + body + "</body></rst>");
}

TEST(Treebank, UndoesTokenisation) {
  EXPECT_THAT(unit_lines(as_running_text(
                  flat_tree({"We do n't say \" well - known \" ,", "- which ( I 'm told ) costs $ 5 ."}))),
              ElementsAre("We don't say \"well-known\",", "- which (I'm told) costs $5."));
  EXPECT_EQ(as_running_text(flat_tree({"A well - typed text, as it is."})).text,
            "A well - typed text, as it is.");
}

TEST(Treebank, TurnsRussianMarkupIntoLayout) {
  const DiscourseTree tree =
      as_running_text(flat_tree({"Это наш дом.", "IMG", "&lt;P&gt;Он не очень старый."}));
  EXPECT_THAT(unit_lines(tree), ElementsAre("Это наш дом.", "Он не очень старый."));
  EXPECT_EQ(tree.nodes.size(), 1);
  EXPECT_EQ(read({.text = tree.text}).paragraphs.size(), 2);
}

TEST(Segmentation, PutsEachMarkOnItsSide) {
  const Reading reading = read({.text = "Well-known, (so) \"don't\" — yes—no"});
  DiscourseTree tree{.text = text::to_utf8(reading.text)};
  for (const Span span : cut_into_units(reading, {{0, reading.text.size()}},
                                        std::vector<float>(reading.words.size(), 1), 0.5)) {
    tree.units.push_back({span});
  }
  EXPECT_THAT(unit_lines(tree), ElementsAre("Well-known,", "(so)", "\"don't\"", "— yes—", "no"));
}

TEST(EncoderChunks, CoverALongTextOnceInWholeSentences) {
  const Reading reading = read({.text = repeated("The cat sat on the mat again. ", 100)});
  std::size_t next = 0;
  for (const WordRange chunk : encoder_chunks(reading)) {
    EXPECT_EQ(chunk.first, next);
    EXPECT_LE(chunk.size(), 200);
    EXPECT_NE(reading.breaks[chunk.end], Break::none);
    next = chunk.end;
  }
  EXPECT_EQ(next, reading.words.size());
}

TEST(EncoderChunks, HoldOnlyTheStartOfAnEndlessWord) {
  const Reading reading = read({.text = "It says " + std::string(100'000, 'x') + " and stops."});
  std::vector<Span> spans;
  for (const WordRange chunk : encoder_chunks(reading)) spans.push_back(chunk_span(reading, chunk));
  EXPECT_THAT(spans, ElementsAre(Span{0, 108}, Span{100'009, 100'019}));
}

TEST(Bracketing, ScoresSpansInProportionToTheText) {
  const auto spans_scored = [](std::size_t units) {
    const TextInput input = TextInput::from_units(std::vector<std::string>(units, "It rains."));
    std::size_t count = 0;
    const auto brackets =
        bracket_units(lay_out(read(input), input.units), true, [&](const std::vector<FencePair>& spans) {
          count += spans.size();
          return std::vector<float>(spans.size());
        });
    EXPECT_EQ(brackets.size(), units - 1);
    return count;
  };
  EXPECT_LT(spans_scored(5 * window_units), 6 * spans_scored(window_units));
}

TEST(DiscourseParser, FindsAConditionInBothLanguages) {
  const DiscourseTree english = lite().parse({.text = "If it rains tomorrow, we will stay at home."});
  EXPECT_THAT(unit_lines(english), ElementsAre("If it rains tomorrow,", "we will stay at home."));
  EXPECT_THAT(english.nodes, ElementsAre(DiscourseNode{0, 1, 1, Nuclearity::right, "contingency"}));
  const TextInput russian{.text = "Если завтра пойдёт дождь, то мы останемся дома."};
  EXPECT_EQ(lite().parse(russian).language, "ru");
  EXPECT_EQ(lite().parse(russian).units.at(0).relation, "condition");
  EXPECT_EQ(lite().parse(russian, "gum").units.at(0).relation, "contingency");
}

TEST(DiscourseParser, KeepsGivenUnitsBlankOnesToo) {
  const TextInput input =
      TextInput::from_units({"", "We left because it rained", " ", "and then it stopped.", ""});
  EXPECT_EQ(formats::input_of(lite().parse(input)).units, input.units);
}

TEST(DiscourseParser, TakesOneWordAndRefusesNoneOrTooMany) {
  EXPECT_EQ(lite().parse({.text = "Yes"}).units.size(), 1);
  EXPECT_THAT(refusal([] { lite().parse({.text = " ... "}); }), HasSubstr("no words"));
  EXPECT_THAT(refusal([] { lite().parse({.text = repeated("a ", 20'001)}); }),
              HasSubstr("limit of 20,000 words"));
  EXPECT_THAT(refusal([] { lite().parse({.text = "a b", .units = {{0, 9}}}); }), HasSubstr("unit 0"));
  EXPECT_THAT(refusal([] { lite().parse({.text = "a b"}, "pdtb"); }), HasSubstr("it has: gum, rrt"));
}

TEST(DiscourseCommand, GivesANoticeForAnotherLanguage) {
  const auto outcome = run_argmine(
      {"discourse", "-", "--model", "lite", "--format", "json"},
      "Die Stadt sollte mehr Bäume pflanzen, weil sie im Sommer die Straßen kühlen und auch schön sind.");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("neither English nor Russian"));
  EXPECT_EQ(parse_json(outcome.out)["language"], "other");
}

// Sixteen sentences of two shapes, which a small network learns in a moment.
void write_treebank(const tests::Scratch& scratch) {
  const std::vector<std::string> clauses = {"the dog barks", "we walk home", "birds sing", "it snows"};
  for (std::size_t i = 0; i < 16; ++i) {
    scratch.write(fmt::format("bank/{}/{}.rs3", i % 5 == 0 ? "test" : "train", i),
                  fmt::format("<rst><body><segment id='1'>Today {}</segment><segment id='2' parent='1' "
                              "relname='{}'>{} {}.</segment></body></rst>",
                              clauses[i % 4], i % 2 == 0 ? "cause" : "time", i % 2 == 0 ? "because" : "while",
                              clauses[i / 4]));
  }
}

TEST(DiscourseCommand, TrainsBothTiersAndScoresThem) {
  const tests::Scratch scratch;
  write_treebank(scratch);
  const std::vector<std::string> environment = {"XDG_CACHE_HOME=" + scratch.path("cache")};
  for (const std::string recipe : {"discourse-lite", "discourse-base"}) {
    std::vector<std::string> train = {
        "train", recipe, "--data", scratch.path("bank"), "-o", scratch.path(recipe)};
    for (const char* setting : {"training.bundle_words=1", "training.epochs=12", "network.word_width=32",
                                "network.unit_width=32"}) {
      train.insert(train.end(), {"--set", setting});
    }
    if (recipe == "discourse-base")
      train.insert(train.end(),
                   {"--encoder", "tests/encoder/data/deberta-v2", "--set", "encoder.layers=[1]"});
    const auto trained = run_argmine(train, "", environment);
    ASSERT_EQ(trained.status, 0) << trained.err;
    const auto scored = run_argmine(
        {"evaluate", "discourse", scratch.path("bank"), "--model", scratch.path(recipe), "--format", "json"},
        "", environment);
    ASSERT_EQ(scored.status, 0) << scored.err;
    EXPECT_EQ(parse_json(scored.out)["documents"], 4);
    EXPECT_GE(parse_json(scored.out)["full_f1"], 70) << recipe;
  }
}

class DiscourseTraining : public testing::Test {
 protected:
  DiscourseTraining() { write_treebank(scratch); }

  tests::Outcome train(const std::string& recipe, const std::string& output,
                       std::vector<std::string> more) const {
    more.insert(more.begin(), {"train", recipe, "--data", scratch.path("bank"), "-o", scratch.path(output),
                               "--set", "training.epochs=1"});
    return run_argmine(more, "", {"XDG_CACHE_HOME=" + scratch.path("cache"), "HF_HUB_OFFLINE=1"});
  }

  tests::Scratch scratch;
};

TEST_F(DiscourseTraining, RefusesAParsingSettingThatWouldSpoilTheModel) {
  const auto refused = train("discourse-lite", "model", {"--set", "parsing.start_threshold=45"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("parsing.start_threshold"));
  EXPECT_FALSE(fs::exists(scratch.path("model")));
}

TEST_F(DiscourseTraining, GoesOnWithTheEncoderThatAModelRecords) {
  const std::string encoders = "tests/encoder/data/";
  const auto encoder_of = [&](const std::string& model) {
    return parse_json(read_bytes(scratch.path(model + "/config.json")))["encoder"]["name"].get<std::string>();
  };
  const std::string first = scratch.path("first");
  ASSERT_EQ(train("discourse-base", "first", {"--encoder", encoders + "bert", "--set", "encoder.layers=[1]"})
                .status,
            0);

  const auto same = train("discourse-base", "same", {"--from", first});
  ASSERT_EQ(same.status, 0) << same.err;
  EXPECT_EQ(encoder_of("same"), encoder_of("first"));

  ASSERT_EQ(train("discourse-base", "other", {"--from", first, "--encoder", encoders + "roberta"}).status, 0);
  EXPECT_THAT(encoder_of("other"), HasSubstr("roberta"));

  const auto wider =
      train("discourse-base", "wider", {"--from", first, "--encoder", encoders + "deberta-v2"});
  EXPECT_EQ(wider.status, 2);
  EXPECT_THAT(wider.err, HasSubstr("the encoder is 66 wide, and the model was trained on one 36 wide"));
}

TEST_F(DiscourseTraining, NamesTheLabelsThatItsStartingModelLacks) {
  scratch.write("bank/train/odd.rs3",
                "<rst><body><segment id='1'>We left,</segment>"
                "<segment id='2' parent='1' relname='whim'>just so.</segment></body></rst>");
  const auto trained = train("discourse-lite", "model", {"--from", "lite"});
  EXPECT_EQ(trained.status, 0);
  EXPECT_THAT(trained.err, testing::ContainsRegex("cannot learn the labels .*NS whim"));
}

TEST(DiscourseCommand, ScoresItsOwnConvertedFilesAsPerfect) {
  const tests::Scratch scratch;
  ASSERT_EQ(
      run_argmine({"discourse", "examples/essay.txt", "--model", "lite", "-o", scratch.path("essay.rs3")})
          .status,
      0);
  ASSERT_EQ(run_argmine({"convert", scratch.path("essay.rs3"), "-o", scratch.path("essay.json")}).status, 0);
  const auto scored = run_argmine({"evaluate", "discourse", scratch.path("essay.rs3"), "--predictions",
                                   scratch.path("essay.json"), "--format", "json"});
  EXPECT_EQ(parse_json(scored.out)["full_f1"], 100);
  const auto refused = run_argmine({"convert", scratch.path("essay.rs3"), "--format", "xaif"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("this is a discourse tree, and xaif holds argument trees"));
}

}  // namespace
}  // namespace argmine::discourse
