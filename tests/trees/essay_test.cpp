#include <algorithm>

#include "decoding/argument_structure.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "helpers.h"
#include "report/tree_formats.h"
#include "text/decode.h"
#include "trees/essay/marking.h"
#include "trees/training/essay_data.h"
#include "trees/training/essay_scores.h"

namespace argmine::trees {
namespace {

using formats::unit_lines;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using tests::refusal;
using tests::run_argmine;

std::string text_named(const std::string& name) {
  return text::read_text("tests/trees/texts/" + name + ".txt");
}

std::vector<std::string> units_of_kind(const ArgumentTree& tree, UnitKind kind) {
  std::vector<std::string> found;
  for (std::size_t i = 0; const std::string& line : unit_lines(tree)) {
    if (tree.units[i++].kind == kind) found.push_back(line);
  }
  return found;
}

class ShippedModel : public testing::TestWithParam<std::string> {
 protected:
  static ArgumentTree parse(const TextInput& input) {
    static const TreeParser lite("lite");
    static const TreeParser base("base");
    return (GetParam() == "lite" ? lite : base).parse(input);
  }
};

INSTANTIATE_TEST_SUITE_P(Tiers, ShippedModel, testing::Values("lite", "base"));

TEST_P(ShippedModel, FindsAColumnsThesisAtItsEnd) {
  const ArgumentTree tree = parse({.text = text_named("column")});
  // lite finds the closing paragraph, but not which of its two sentences.
  const std::string thesis = GetParam() == "base" ? "should reopen Eastgate" : "should reopen|can start by";
  EXPECT_THAT(units_of_kind(tree, UnitKind::thesis), ElementsAre(testing::ContainsRegex(thesis)));
  EXPECT_THAT(units_of_kind(tree, UnitKind::counter_argument), Contains(HasSubstr("no choice")));
  EXPECT_EQ(std::ranges::count(tree.left_out, "lead", &LeftOut::reason), 1);
}

TEST_P(ShippedModel, ReadsARussianSchoolEssay) {
  const ArgumentTree tree = parse({.text = text_named("ru-school-essay")});
  EXPECT_THAT(units_of_kind(tree, UnitKind::thesis), ElementsAre(HasSubstr("готовность прийти на помощь")));
  EXPECT_THAT(units_of_kind(tree, UnitKind::counter_argument), ElementsAre(HasSubstr("Некоторые считают")));
  EXPECT_THAT(units_of_kind(tree, UnitKind::rebuttal), Contains(HasSubstr("нельзя согласиться")));
}

TEST_P(ShippedModel, GivesAStoryNoThesis) {
  std::vector<std::string> names = {"no-thesis-story", "no-thesis-description"};
  // lite takes this one's last words, "It was a good summer", for a thesis.
  if (GetParam() == "base") names.emplace_back("story");
  for (const std::string& name : names) {
    const ArgumentTree tree = parse({.text = text_named(name)});
    EXPECT_THAT(findings_of(tree), ElementsAre(Finding{Finding::Kind::no_thesis, std::nullopt})) << name;
    EXPECT_GT(std::ranges::count(tree.left_out, "no argument", &LeftOut::reason), 0) << name;
  }
}

TEST_P(ShippedModel, PutsEveryWordInOneTreeOrListsIt) {
  for (const fs::path& file : files_under("tests/trees/texts", {})) {
    const ArgumentTree tree = parse({.text = text::read_text(file)});
    EXPECT_EQ(decoding::outline_of(tree).size(), tree.units.size()) << file;
    EXPECT_EQ(std::ranges::count(tree.left_out, "no unit", &LeftOut::reason), 0) << file;
    EXPECT_EQ(formats::to_json(formats::argument_tree_from(formats::to_json(tree))), formats::to_json(tree));
  }
}

std::vector<Phrase> phrases_of(const std::string& text) {
  const discourse::Reading reading = discourse::read({.text = text});
  return cut_into_phrases(reading, reading.paragraphs);
}

TEST(Marking, CutsAListOfReasonsOutOfTheThesisSentence) {
  const std::string text =
      "Hello there. We should walk, because it is free, it is fun and it helps. Shoes last, mostly. Cars do "
      "not.";
  const std::vector<Phrase> phrases = phrases_of(text);
  using enum UnitKind;
  const std::vector<std::pair<UnitKind, bool>> said = {{lead, true},      {thesis, true},   {reason, true},
                                                       {reason, true},    {reason, true},   {evidence, true},
                                                       {evidence, false}, {evidence, false}};
  ASSERT_EQ(phrases.size(), said.size());
  Tagging tagging;
  for (const auto& [kind, starts] : said) {
    PhraseOdds& odds = tagging.phrases.emplace_back(PhraseOdds{.thesis = kind == thesis ? 1.0 : 0.0});
    odds.kinds[index_of(kind)] = 0.9;
    odds.starts[index_of(kind)] = starts ? 0.9 : 0;
  }
  const Marking marking =
      mark_units(phrases, tagging, EssaySettings::from(learning::Recipe::load("essay-lite")));
  ArgumentTree tree{.text = text};
  for (const MarkedUnit& unit : marking.units) tree.units.push_back({unit.span});
  EXPECT_THAT(unit_lines(tree), ElementsAre("We should walk,", "because it is free,", "it is fun",
                                            "and it helps.", "Shoes last, mostly.", "Cars do not."));
  EXPECT_THAT(marking.left_out, ElementsAre(LeftOut{{0, 12}, "lead"}));
  EXPECT_DOUBLE_EQ(marking.thesis_probability, 0.9);
}

const char* const corrected = R"({"id": "a", "units": [{"text": "Walk."},
  {"text": "It is free.", "head": 0, "function": "support", "kind": "Counter-argument"},
  {"text": "It is fun.", "head": 0, "function": "support"},
  {"text": "Ask a child.", "head": 2, "function": "support", "kind": "reason"},
  {"text": "It is slow.", "head": 0, "function": "attack"},
  {"text": "It may rain.", "head": 0, "function": "attack", "probability": 0.3}]})";

TEST(Kinds, FollowACorrectedTree) {
  const Json record = formats::to_json(formats::argument_tree_from(parse_json(corrected)));
  std::vector<std::string> kinds;
  for (const Json& unit : record["units"]) kinds.push_back(unit["kind"]);
  EXPECT_THAT(kinds,
              ElementsAre("thesis", "reason", "reason", "evidence", "counter-argument", "counter-argument"));
  EXPECT_EQ(record["findings"], parse_json(R"([{"kind": "reason_without_evidence", "unit": 1},
                                               {"kind": "unanswered_objection", "unit": 4}])"));
}

TEST(Findings, ReachEveryReport) {
  const ArgumentTree tree = formats::argument_tree_from(parse_json(corrected));
  for (const char* format : {"text", "markdown", "html"}) {
    EXPECT_THAT(report::tree_format(format).write(report::ShownText{tree}),
                testing::AllOf(HasSubstr("No evidence found for reason 2"),
                               HasSubstr("No answer found to objection 5")));
  }
  EXPECT_THAT(report::tree_format("csv").write(report::ShownText{tree}),
              HasSubstr(",reason,reason_without_evidence,"));
}

TEST(LabelledEssay, NamesWhatIsWrongWithASpan) {
  const auto cause = [](const std::string& spans) {
    return refusal(
        [&] { formats::essay_from(parse_json(R"({"text": "Walk. Run.", "spans": [)" + spans + "]}")); });
  };
  EXPECT_THAT(cause(R"({"start": 0, "end": 11, "kind": "Lead"})"),
              HasSubstr("spans[0]: 0 to 11 is not a stretch"));
  EXPECT_THAT(cause(R"({"start": 0, "end": 5, "kind": "Hook"})"), HasSubstr("the kind 'Hook' is not"));
  EXPECT_THAT(cause(R"({"start": 4, "end": 9, "kind": "lead"}, {"start": 0, "end": 5, "kind": "CLAIM"})"),
              HasSubstr("start at 0 and 4 overlap"));
}

TEST(EssayScores, CountSpansThatShareHalf) {
  const ArgumentTree tree = formats::argument_tree_from(parse_json(corrected));
  const auto span = [&](std::size_t first, std::size_t last) {
    return Span{tree.units[first].span.start, tree.units[last].span.end};
  };
  const Json scores =
      evaluate({tree}, std::vector<formats::LabelledEssay>{{"a",
                                                            "",
                                                            tree.text,
                                                            {{span(0, 0), UnitKind::thesis},
                                                             {span(1, 1), UnitKind::reason},
                                                             {span(2, 5), UnitKind::evidence}}}});
  EXPECT_EQ(scores["thesis"], 100);
  EXPECT_EQ(scores["reason_f1"], 66.67);
  EXPECT_EQ(scores["evidence_f1"], 0);
  EXPECT_EQ(scores["invented"], 100);
  EXPECT_EQ(scores["macro_f1"], 23.81);
}

TEST(Rearranging, PutsTheThesisInTheConclusionsPlace) {
  formats::LabelledEssay essay{.text = "Walk. One. Two. Three.\n\nFour. Five. Six.\n\nSo walk."};
  essay.spans = {{{0, 5}, UnitKind::thesis}, {{42, 50}, UnitKind::conclusion}};
  const auto recipe =
      learning::Recipe::load("essay-lite", {"data.thesis_last_share=1", "data.varied_share=0"});
  Random random({1});
  const TaggedEssay moved =
      rearrange({phrases_of(essay.text), essay}, EssayCorpus::Source::essays, recipe, random);
  EXPECT_THAT(moved.tags(), ElementsAre(0, 0, 0, 0, 0, 0, tag_of(UnitKind::thesis, true)));
  EXPECT_EQ(moved.labels.back().row, 0);
  EXPECT_EQ(moved.phrases.back().before, discourse::Break::paragraph);
}

// A school whose essays state their thesis in a way that no shipped model would take for one.
std::string school_essays(const std::vector<std::string>& topics) {
  std::string lines;
  for (const std::string& topic : topics) {
    const std::string reason = "I think that we should love " + topic + ".";
    const std::string thesis = "Here come the " + topic + ".";
    const Json spans = {
        {{"start", 0}, {"end", reason.size()}, {"kind", "Claim"}, {"effectiveness", "Adequate"}},
        {{"start", reason.size() + 2}, {"end", reason.size() + 2 + thesis.size()}, {"kind", "Position"}}};
    lines +=
        Json{{"id", topic}, {"text", reason + "\n\n" + thesis + " It was Monday."}, {"spans", spans}}.dump() +
        "\n";
  }
  return lines;
}

TEST(EssayTraining, TunesTheShippedModelOnASchoolsEssays) {
  const tests::Scratch scratch;
  const std::string train =
      scratch.write("school/train.jsonl", school_essays({"boats", "kites", "trams", "owls"}));
  const std::string dev = scratch.write("school/dev.jsonl", school_essays({"lamps", "geese"}));
  scratch.write("school/test.jsonl", "never read");
  const auto thesis_score = [&](const std::string& model) {
    return parse_json(
        run_argmine({"evaluate", "tree", dev, "--model", model, "--format", "json"}).out)["thesis"];
  };
  EXPECT_EQ(thesis_score("lite"), 0);
  const auto trained =
      run_argmine({"train", "essay-lite", "--from", "lite", "--data", scratch.path("school"), "--set",
                   "members=1", "--set", "training.epochs=20", "-o", scratch.path("model")});
  ASSERT_EQ(trained.status, 0) << trained.err;
  EXPECT_EQ(thesis_score(scratch.path("model")), 100);
  EXPECT_THAT(run_argmine({"train", "tree-lite", "--data", train, "-o", scratch.path("other")}).err,
              HasSubstr("the recipes essay-lite and essay-base learn from such"));
}

TEST(EssayTraining, LearnsOnAnEncoderAlikeOnAnyNumberOfThreads) {
  const tests::Scratch scratch;
  const std::string data = scratch.write("essays.jsonl", school_essays({"boats", "kites", "trams", "owls"}));
  for (const std::string threads : {"1", "2"}) {
    const auto trained =
        run_argmine({"train", "essay-base", "--data", data, "--encoder", "tests/encoder/data/deberta-v2",
                     "--set", "encoder.layers=[1]", "--set", "tree.model=lite", "--set", "members=1", "--set",
                     "training.epochs=20", "--threads", threads, "-o", scratch.path(threads)},
                    "", {"XDG_CACHE_HOME=" + scratch.path("cache")});
    ASSERT_EQ(trained.status, 0) << trained.err;
  }
  EXPECT_EQ(read_bytes(scratch.path("1/weights.safetensors")),
            read_bytes(scratch.path("2/weights.safetensors")));
  EXPECT_THAT(
      units_of_kind(
          TreeParser(scratch.path("1"))
              .parse({.text = "I think that we should love hats.\n\nHere come the hats. It was Monday."}),
          UnitKind::thesis),
      ElementsAre("Here come the hats."));
}

}  // namespace
}  // namespace argmine::trees
