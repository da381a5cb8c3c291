#include <fmt/format.h>

#include "decoding/argument_structure.h"
#include "formats/trees/argument_maps.h"
#include "formats/trees/microtext_xml.h"
#include "formats/trees/tree_files.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "formats/xml.h"
#include "helpers.h"
#include "report/tree_dot.h"
#include "report/tree_svg.h"
#include "report/tree_text.h"

namespace argmine::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;
using tests::refusal;

// Each unit as its head and the initial of its function, or "r" for a restatement: "- 0s 0a".
std::string shape_of(const ArgumentTree& tree) {
  std::string shape;
  for (const ArgumentUnit& unit : tree.units) {
    shape += shape.empty() ? "" : " ";
    shape += unit.head ? fmt::format("{}{}", *unit.head,
                                     unit.restatement ? 'r' : decoding::name_of(unit.function)[0])
                       : "-";
  }
  return shape;
}

ArgumentTree awkward_tree() {
  return argument_tree_from(parse_json(R"({"id": "<a&b>", "units": [
    {"text": "Ban <script> & \"quotes\" \\n now.", "head": null},
    {"text": "Ёжик *says* [so]: #1 \u001b[31m", "head": 0, "function": "attack"},
    {"text": "But ]]> it is\nwrong.", "head": 1, "function": "attack"},
    {"text": "So ban them.", "head": 0, "function": "support", "restatement": true}]})"));
}

TEST(ArgumentJson, ReadsBackWhatItWrites) {
  const ArgumentTree tree = awkward_tree();
  EXPECT_EQ(shape_of(tree), "- 0a 1a 0r");
  EXPECT_EQ(tree.units[1].role, Role::opp);
  EXPECT_EQ(tree.units[2].role, Role::pro);
  EXPECT_EQ(argument_tree_from(to_json(tree)), tree);
}

TEST(ArgumentJson, NamesWhatIsWrongWithACorrection) {
  const auto after = [](std::size_t unit, const Json& change) {
    Json record = to_json(awkward_tree());
    record["units"][unit].update(change);
    return refusal([&] { argument_tree_from(record); });
  };
  EXPECT_THAT(after(1, {{"head", 2}}), HasSubstr("circle"));
  EXPECT_THAT(after(1, {{"head", 9}}), HasSubstr("unit 1 has the head 9"));
  EXPECT_THAT(after(1, {{"head", nullptr}}), HasSubstr("this one has 2"));
  EXPECT_THAT(after(2, {{"function", "rebut"}}), HasSubstr("unit 2: the function 'rebut'"));
  EXPECT_THAT(after(3, {{"end", 999}}), HasSubstr("unit 3"));
  EXPECT_THAT(after(0, {{"end", 5}}), HasSubstr("not what stands at 0 to 5"));
}

TEST(MicrotextXml, ConvertsEveryKindOfEdge) {
  const Microtext text = parse_microtext(R"(<arggraph id="g">
    <edu id="e0">An aside.</edu><edu id="e1">One</edu><edu id="e2">half.</edu><edu id="e3">Two.</edu>
    <edu id="e4">Three.</edu><edu id="e5">Four.</edu><edu id="e6"><![CDATA[One again.]]></edu><joint id="j"/>
    <edge id="s1" src="e1" trg="j" type="seg"/><edge id="s2" src="e2" trg="j" type="seg"/>
    <edge id="s3" src="j" trg="a1" type="seg"/><edge id="s4" src="e3" trg="a2" type="seg"/>
    <edge id="s5" src="e4" trg="a3" type="seg"/><edge id="s6" src="e5" trg="a4" type="seg"/>
    <edge id="s7" src="e6" trg="a1" type="seg"/><edge id="c1" src="a2" trg="a1" type="reb"/>
    <edge id="c2" src="a4" trg="c1" type="und"/><edge id="c3" src="a3" trg="c2" type="add"/></arggraph>)");
  EXPECT_EQ(text.tree.text, "One half. Two. Three. Four. One again.");
  EXPECT_EQ(shape_of(text.tree), "- 0a 1a 2s 0r");
  EXPECT_THAT(text.edu_ids, ElementsAre("e1", "e3", "e4", "e5", "e6"));
}

TEST(MicrotextXml, BelievesItsHeaderUnlessTheUserNamesAnEncoding) {
  const tests::Scratch scratch;
  const std::string path = scratch.write(
      "two.xml",
      "<?xml version='1.0' encoding='UTF-8'?><arggraph id='t'><edu id='e' lang='en'>We need trees.</edu>"
      "<edu id='e' lang='ru'>\xcd\xe0\xec \xed\xf3\xe6\xed\xfb \xe4\xe5\xf0\xe5\xe2\xfc\xff.</edu>"
      "<adu id='a'/><edge id='c' src='e' trg='a' type='seg'/></arggraph>");
  EXPECT_THAT(tests::refusal([&] { read_argument_trees(path); }), testing::HasSubstr("the byte 0xCD"));
  EXPECT_EQ(read_argument_trees(path, {.encoding = "windows-1251"}).at(0).text, "Нам нужны деревья.");
  EXPECT_EQ(read_argument_trees(path, {.language = "en", .encoding = "windows-1251"}).at(0).text,
            "We need trees.");
}

TEST(MicrotextXml, ReadsBackWhatItWrites) {
  const ArgumentTree tree = parse_microtext(to_microtext_xml(awkward_tree())).tree;
  EXPECT_EQ(shape_of(tree), "- 0a 1a 0r");
  EXPECT_EQ(unit_lines(tree), unit_lines(awkward_tree()));
}

TEST(MicrotextXml, ReadsNamesInAnyCaseAndTextInsideMarkup) {
  const Microtext text =
      parse_microtext(R"(<ArgGraph><EDU Id="e1">Ban <i>all</i> cars.</EDU><EDU Id="e2">No.</EDU>
    <Edge Src="e1" Trg="a1" Type="SEG"/><Edge Src="e2" Trg="a2" Type="Seg"/>
    <Edge Id="c" Src="a2" Trg="a1" Type="Reb"/></ArgGraph>)");
  EXPECT_EQ(text.tree.text, "Ban all cars. No.");
  EXPECT_EQ(shape_of(text.tree), "- 0a");
}

TEST(Xml, RefusesJoinedDocuments) {
  EXPECT_THAT(refusal([] { parse_microtext("<arggraph/>\n<arggraph/>"); }),
              HasSubstr("line 2: a second document"));
}

TEST(Xml, NamesTheLineAndTheLimit) {
  EXPECT_THAT(refusal([] { parse_microtext("<arggraph>\n\n<edu></adu>"); }),
              HasSubstr("line 3: not valid XML"));
  EXPECT_THAT(refusal([] { parse_microtext("<html/>"); }), HasSubstr("this file has <html>"));
  std::string deep;
  for (int level = 0; level < 201; ++level) deep = fmt::format("<a>{}</a>", deep);
  EXPECT_THAT(refusal([&] { parse_microtext(deep); }), HasSubstr("200 levels"));
}

TEST(MicrotextXml, EdgesWithoutEndsAreNoJoint) {
  const Microtext text = parse_microtext(R"(<arggraph><edu id="e1">Ban cars.</edu>
<edge src="e1" type="seg"/><edge trg="a1" type="seg"/></arggraph>)");
  EXPECT_EQ(text.tree.units.size(), 1);
  EXPECT_EQ(text.tree.text, "Ban cars.");
}

TEST(MicrotextXml, RefusesTwoEdusOfOneId) {
  const std::string xml = R"(<arggraph><edu id="e1">Ban cars.</edu>
<edu id="e1">They are loud.</edu><edge src="e1" trg="a1" type="seg"/></arggraph>)";
  EXPECT_THAT(refusal([&] { parse_microtext(xml); }), HasSubstr("the id 'e1' is used twice"));
}

TEST(Brat, ReadsBackWhatItWrites) {
  const ArgumentTree tree = awkward_tree();
  Misfits misfits;
  EXPECT_EQ(parse_brat(to_brat(tree), tree.text, BratLabels(), misfits).units, tree.units);
  EXPECT_TRUE(misfits.empty());
}

TEST(Brat, CountsWhatDoesNotFitATree) {
  Misfits misfits;
  const ArgumentTree tree = parse_brat(
      "T1\tThese 0 2\taa\nT2\tClaim 3 5\tbb\nT3\tPremise 6 8\tcc\nT4\tPremise 9 11\tdd\nT5\tPremise 4 8\tb "
      "cc\n"
      "A1\tStance T2 Against\nR1\tbacks Arg1:T3 Arg2:T2\nR2\tbacks Arg1:T3 Arg2:T1\nR3\tbacks Arg1:T2 "
      "Arg2:T3\n"
      "R4\tdetails Arg1:T4 Arg2:T1\n#1\tAnnotatorNotes T1\tfine\n",
      "aa bb cc dd", BratLabels("backs=support, these=claim"), misfits);
  EXPECT_EQ(shape_of(tree), "- 0a 1s");
  EXPECT_THAT(misfits, ElementsAre(Pair("relations that close a circle", 1),
                                   Pair("relations with the unmapped label 'details'", 1),
                                   Pair("second relations from one unit", 1),
                                   Pair("units not connected to the central claim", 1),
                                   Pair("units that overlap another", 1)));
}

TEST(Brat, ChecksOffsetsButForgivesAddedCarriageReturns) {
  Misfits misfits;
  EXPECT_EQ(parse_brat("T1\tClaim 3 5\tbb\r\n", "aa\r\nbb", BratLabels(), misfits).text, "aa\nbb");
  EXPECT_THAT(refusal([&] { parse_brat("\nT1\tClaim 0 2\tbb", "aa bb", BratLabels(), misfits); }),
              HasSubstr("line 2: T1 is not what stands"));
  EXPECT_THAT(refusal([] { BratLabels("backs=helps"); }), HasSubstr("'backs=helps'"));
}

TEST(Brat, FindsTheTextThatItsOffsetsCountIn) {
  Misfits misfits;
  EXPECT_EQ(parse_brat("T1\tClaim 4 6\tbb", "aa\nbb", BratLabels(), misfits).text, "aa\r\nbb");
  EXPECT_EQ(parse_brat("T1\tClaim 1 3\taa", "aa bb", BratLabels(), misfits).text, " aa bb");
}

TEST(Brat, ReadsOffsetsThatCountUtf16Units) {
  Misfits misfits;
  for (const char* annotation : {"T1\tClaim 5 7\taa", "T1\tClaim 3 5\taa"})
    EXPECT_EQ(parse_brat(annotation, "🙂🙂 aa bb", BratLabels(), misfits).units[0].span, (Span{3, 5}));
}

TEST(TreeJson, NamesAFieldOfTheWrongTypeOrRange) {
  for (const auto& [path, value] : std::vector<std::pair<std::string, Json>>{{"/units/1/probability", "0.2"},
                                                                             {"/units/1/probability", 20},
                                                                             {"/units/1/restatement", "yes"},
                                                                             {"/units/1/role", "con"},
                                                                             {"/clear_claim", 0},
                                                                             {"/units", Json::object()},
                                                                             {"/left_out", "title"}}) {
    Json record = to_json(awkward_tree());
    record[Json::json_pointer(path)] = value;
    EXPECT_THAT(refusal([&] { argument_tree_from(record); }),
                HasSubstr('"' + path.substr(path.rfind('/') + 1) + "\" must be"));
  }
}

TEST(Brat, ReadsOldLineEndsAndArgumentsInAnyCaseAndRefusesAnIdTwice) {
  Misfits misfits;
  EXPECT_EQ(shape_of(parse_brat("T1\tPremise 0 2\taa\rT2\tPremise 3 5\tbb\rR1\tattacks ARG2:T1 ARG1:T2\r",
                                "aa bb", BratLabels(), misfits)),
            "- 0a");
  EXPECT_THAT(
      refusal([&] { parse_brat("T1\tClaim 0 2\taa\nT1\tPremise 3 5\tbb", "aa bb", BratLabels(), misfits); }),
      HasSubstr("line 2: the id T1 is used twice"));
  const tests::Scratch scratch;
  scratch.write("A.TXT", "aa");
  EXPECT_EQ(read_argument_trees(scratch.write("A.ANN", "T1\tClaim 0 2\taa")).at(0).text, "aa");
}

TEST(TreeFiles, NeverTakeMarkupForAnEssay) {
  const tests::Scratch scratch;
  const auto text_in = [&](const std::string& content) {
    std::string found;
    for_each_text(scratch.write("in.txt", content), {.on_bad_record = [](const Error&) {}},
                  [&](const TextInput& text, const std::string&) { found += text.text; });
    return found;
  };
  const std::string xml = R"(<rst ><body><segment id="1">Ban cars.</segment></body></rst>)";
  for (const std::string& content :
       std::vector<std::string>{R"([{"text": "Ban cars."}])", "{\n  \"text\": \"Ban cars.\"\n}",
                                "My essays\n{\"text\": \"Ban cars.\"}", "<!-- mine -->\n" + xml})
    EXPECT_EQ(text_in(content), "Ban cars.") << content;
  EXPECT_EQ(text_in("[1] Ban {all} cars."), "[1] Ban {all} cars.");
}

TEST(TreeFiles, ReportABadRecordAndGoOn) {
  const tests::Scratch scratch;
  const std::string path = scratch.write(
      "in.jsonl",
      "{\"text\": \"One.\"}\n{\"text\": 2}\n{broken\n{\"id\": 7, \"units\": [\"a\", \"\", \"b\"]}\n");
  std::vector<std::string> errors;
  std::vector<TextInput> texts;
  for_each_text(path, {.on_bad_record = [&](const Error& error) { errors.emplace_back(error.what()); }},
                [&](const TextInput& text, const std::string&) { texts.push_back(text); });
  EXPECT_THAT(errors, ElementsAre(HasSubstr("in.jsonl:2: \"text\" must be a string"),
                                  HasSubstr("in.jsonl:3: not valid JSON")));
  ASSERT_EQ(texts.size(), 2);
  EXPECT_EQ(texts[0].id, "in-1");
  EXPECT_EQ(texts[1].id, "7");
  EXPECT_EQ(texts[1].units.size(), 3);
}

TEST(ArgumentPictures, KeepTextAsText) {
  const ArgumentTree tree = awkward_tree();
  const std::string svg = report::tree_svg(tree);
  const XmlDocument parsed(svg, XmlDocument::Names::as_written);
  EXPECT_EQ(text_of(parsed.root("svg", "SVG").child("title")), "<a&b>");
  EXPECT_THAT(svg, HasSubstr("Ban &lt;script&gt; &amp;"));
  EXPECT_THAT(report::tree_dot(tree), HasSubstr(R"(&amp; \"quotes\")"));
  EXPECT_THAT(to_argdown(tree), HasSubstr("\n  - [Unit 2]: Ёжик \\*says\\* \\[so\\]: \\#1"));
  EXPECT_THAT(parse_json(to_xaif(tree))["text"].get<std::string>(), HasSubstr("&lt;script&gt;"));
  for (const std::string& written :
       {svg, report::tree_dot(tree), report::tree_text(tree, {}), to_microtext_xml(tree)}) {
    EXPECT_THAT(written, Not(HasSubstr("\033")));
  }
}

TEST(ArgumentPictures, DrawAnOutlineForTheTerminal) {
  const ArgumentTree tree = argument_tree_from(parse_json(R"({"id": "bikes", "model": "lite", "units": [
    {"text": "We should cycle.", "probability": 0.9}, {"text": "It may rain.", "head": 0, "function": "attack", "probability": 0.4},
    {"text": "Coats exist.", "head": 1, "function": "attack"}, {"text": "It is cheap.", "head": 0, "function": "support"}]})"));
  EXPECT_EQ(report::tree_text(tree, {}), R"(bikes (4 units, English, model lite)

[1] central claim (90%)
│ We should cycle.
├─ [2] counter-argument, attacks 1, opponent's side (40%, unsure)
│  │ It may rain.
│  └─ [3] rebuttal, attacks 2 (100%)
│       Coats exist.
└─ [4] reason, supports 1 (100%)
     It is cheap.

Worth a look
  No evidence found for reason 4
)");
}

}  // namespace
}  // namespace argmine::formats
