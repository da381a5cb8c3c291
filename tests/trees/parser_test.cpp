#include "argmine/tree_parser.h"
#include "decoding/argument_structure.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "helpers.h"
#include "text/decode.h"
#include "trees/crf/pieces.h"
#include "trees/essay/body.h"

namespace argmine::trees {
namespace {

using formats::unit_lines;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const TreeParser& lite() {
  static const TreeParser parser("lite");
  return parser;
}

std::string claim_of(const ArgumentTree& tree) {
  return unit_lines(tree)[decoding::outline_of(tree).front().unit];
}

std::vector<std::string> body_of(const std::string& text) {
  ArgumentTree tree{.text = text};
  for (const Span paragraph : find_body(discourse::read({.text = text})).paragraphs)
    tree.units.push_back({paragraph});
  return unit_lines(tree);
}

TEST(Body, LeavesOutWhatDoesNotArgue) {
  EXPECT_THAT(body_of("Should We Walk?\n\nBy A. Writer.\n\nWe should walk. It is free.\n\n2. Health\n\n- it "
                      "is good for the heart\n\n"
                      "Works Cited\n\nSolnit, Rebecca. A book about walking."),
              ElementsAre("We should walk. It is free.", "- it is good for the heart"));
  EXPECT_THAT(body_of("Надо ходить пешком.\n\nИванов И. И. Прогулки. М., 2001.\n\nhttps://example.org/walk"),
              ElementsAre("Надо ходить пешком."));
}

TEST(Body, KnowsAReferenceListByItsEntriesAndNotByItsHeading) {
  const std::string first = "We should stop burning coal.";
  const std::string last = "Wind is cheap. In 2019, it cost less than coal.";
  for (const std::string between :
       {"Renewable energy sources", "Sources", "References", "Источники",
        "References\n\nGehl, J. (2010). Cities for people.\n\nEnergy Agency. Outlook. Paris, 2020.",
        "[1] A. Author, Wind.\n\n[2] B. Author, Sun."}) {
    EXPECT_THAT(body_of(first + "\n\n" + between + "\n\n" + last), ElementsAre(first, last)) << between;
  }
  EXPECT_THAT(body_of(first + "\n\nEnergy sources\n\n- wind\n- sun"), ElementsAre(first, "- wind", "- sun"));
  EXPECT_THAT(body_of(first + "\n\nSources:\n- Wikipedia\n- The Times"), ElementsAre(first));
}

TEST(LeftOut, ListsAllThatIsInNoUnitWithTheReason) {
  const auto listed = [](const TextInput& input) {
    const Json record = formats::to_json(lite().parse(input));
    std::vector<std::string> parts;
    for (const Json& part : record["left_out"])
      parts.push_back(part["reason"].get<std::string>() + ": " + part["text"].get<std::string>());
    EXPECT_EQ(formats::to_json(formats::argument_tree_from(record)), record);
    return parts;
  };
  EXPECT_THAT(
      listed(
          {.text =
               "On Walking\n\nBy A. Writer\n\nWe should walk. It is free.\n\n* * *\n\nHealth\n\nIt keeps us "
               "fit.\n\nGehl, J. (2010). Cities."}),
      ElementsAre("title: On Walking", "byline: By A. Writer", "no words: * * *", "heading: Health",
                  "reference: Gehl, J. (2010). Cities."));
  EXPECT_THAT(listed({.text = "Walk. Or run. It is free.", .units = {{0, 5}, {14, 25}}}),
              ElementsAre("no unit: Or run."));
}

TEST(Body, KeepsALastSentenceThatOnlyResemblesABylineOrAReference) {
  for (const std::string last :
       {"By then it will be too late.", "Автор считает иначе.", "John F. Kennedy said as much in 1961."}) {
    EXPECT_THAT(body_of("We should walk. It is free.\n\n" + last),
                ElementsAre("We should walk. It is free.", last));
  }
}

TEST(Body, KeepsAShortParagraphThatLacksOnlyItsLastFullStop) {
  const std::string first = "We should all walk to school. It is free";
  EXPECT_THAT(body_of("Part One. Walking\n\n" + first + "\n\nIt is healthy too."),
              ElementsAre(first, "It is healthy too."));
}

TEST(Body, KeepsATextThatHasNoFullStops) {
  EXPECT_THAT(body_of("We should walk\n\nIt is free"), ElementsAre("We should walk", "It is free"));
}

TEST(GoldPieces, MirrorParsingByParagraphs) {
  Evidence evidence{.units = std::vector<UnitEvidence>(5)};
  evidence.units[2].before = discourse::Break::paragraph;
  // Units 2 and 4 both point into the first paragraph, and 4 is the higher.
  ArgumentTree gold{.units = {{{}, 1, Function::support},
                              {},
                              {{}, 0, Function::support},
                              {{}, 4, Function::support},
                              {{}, 1, Function::attack}}};
  decoding::complete(gold);
  const std::vector<GoldPiece> pieces = gold_pieces(evidence, gold);
  ASSERT_EQ(pieces.size(), 3);
  EXPECT_EQ(pieces[1].units[0].head, 2);
  EXPECT_EQ(pieces[1].units[0].role, Role::opp);
  EXPECT_EQ(pieces[1].units[1].role, Role::pro);
  EXPECT_THAT(pieces[2].piece, ElementsAre(1, 4));
  EXPECT_EQ(pieces[2].units[1].role, Role::opp);
}

TEST(TreeParser, FindsAnObjectionAndItsAnswer) {
  const ArgumentTree tree = lite().parse({.text = "The town should build a pool. Of course, it would be "
                                                  "expensive. But the state would pay for most of it."});
  ASSERT_EQ(tree.units.size(), 3);
  EXPECT_EQ(claim_of(tree), "The town should build a pool.");
  EXPECT_EQ(tree.units[1].role, Role::opp);
  EXPECT_EQ(tree.units[2].head, 1);
  EXPECT_EQ(tree.units[2].function, Function::attack);
}

TEST(TreeParser, FindsTheThesisOfAnEssayAndItsRestatement) {
  const TextTrees both = lite().parse_both({.text = text::read_text("examples/essay.txt")});
  EXPECT_THAT(claim_of(both.argument), HasSubstr("should start no earlier"));
  EXPECT_TRUE(both.argument.clear_claim);
  EXPECT_TRUE(both.argument.units.back().restatement);
  EXPECT_THAT(unit_lines(both.argument), Not(Contains(HasSubstr("Later Mornings"))));
  EXPECT_GT(both.discourse.units.size(), both.argument.units.size());
}

TEST(TreeParser, ReadsRussian) {
  const ArgumentTree tree = lite().parse({.text = text::read_text("examples/essay-ru.txt")});
  EXPECT_EQ(tree.language, "ru");
  EXPECT_THAT(claim_of(tree), HasSubstr("следует сделать"));
}

TEST(TreeParser, SaysWhenNoClaimStandsOut) {
  EXPECT_FALSE(
      lite().parse({.text = text::read_text("tests/trees/texts/no-thesis-description.txt")}).clear_claim);
}

TEST(TreeParser, MakesOneUnitOfOneSentence) {
  EXPECT_EQ(lite().parse({.text = "We should walk, because it is free."}).units.size(), 1);
}

TEST(TreeParser, RestsNothingOnAUnitWithoutWords) {
  for (const std::string blank : {"", "* * *", "\n\n---\n\n"}) {
    const ArgumentTree tree =
        lite().parse(TextInput::from_units({blank, "Because it rains.", blank, "But it is free.", blank}));
    EXPECT_EQ(tree.units[0].head, 1);
    EXPECT_EQ(tree.units[2].head, 1);
    EXPECT_EQ(tree.units[4].head, 3);
    for (const ArgumentUnit& unit : tree.units) EXPECT_EQ(unit.head.value_or(1) % 2, 1);
  }
  const ArgumentTree marks = lite().parse({.text = "Yes - ?", .units = {{4, 5}, {6, 7}}});
  EXPECT_EQ(decoding::outline_of(marks).size(), 2);
}

TEST(TreeParser, KeepsGivenUnitsInOneTreeHoweverMany) {
  std::vector<std::string> units = {"", "A title\n", " "};
  for (int i = 0; i < 250; ++i)
    units.insert(units.end(), {"We should walk,", i % 7 == 0 ? "because it is free.\n\n" : "", "It rains."});
  const TextInput input = TextInput::from_units(units);
  const ArgumentTree tree = lite().parse(input);
  EXPECT_EQ(formats::input_of(tree).units, input.units);
  EXPECT_EQ(decoding::outline_of(tree).size(), units.size());
  for (const ArgumentUnit& unit : tree.units)
    EXPECT_THAT(unit.probability, testing::AllOf(testing::Ge(0), testing::Le(1)));
}

}  // namespace
}  // namespace argmine::trees
