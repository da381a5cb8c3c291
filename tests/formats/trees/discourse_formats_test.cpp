#include <fmt/format.h>

#include "decoding/discourse_structure.h"
#include "formats/trees/rs3.h"
#include "formats/trees/tree_json.h"
#include "formats/trees/unit_text.h"
#include "formats/xml.h"
#include "helpers.h"
#include "report/tree_svg.h"
#include "report/tree_text.h"
#include "support/random.h"

namespace argmine::formats {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using tests::refusal;

std::string rs3(const std::string& body) {
  return R"(<rst><header><relations><rel name="list" type="multinuc"/><rel name="cause" type="rst"/></relations></header><body>)" +
         body + "</body></rst>";
}

// "contrast" is both a multinuclear relation and one with a satellite, as in GUM.
DiscourseTree random_tree(std::uint64_t seed) {
  Random random({seed});
  DiscourseTree tree{.language = "en"};
  UnitJoiner joiner;
  for (std::size_t i = 0; i <= seed % 12; ++i)
    tree.units.push_back({joiner.add(fmt::format("the <{}> & more", i))});
  tree.text = joiner.text();
  for (std::vector<std::pair<std::size_t, std::size_t>> open = {{0, tree.units.size() - 1}}; !open.empty();) {
    const auto [first, last] = open.back();
    open.pop_back();
    if (first == last) continue;
    const std::size_t split = first + 1 + random.below(last - first);
    tree.nodes.push_back({first, split, last, static_cast<Nuclearity>(random.below(3)),
                          random.chance(0.7) ? "contrast" : "list"});
    open.insert(open.end(), {{first, split - 1}, {split, last}});
  }
  decoding::complete(tree);
  return tree;
}

TEST(DiscourseFormats, ReadBackWhatTheyWrite) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const DiscourseTree tree = random_tree(seed);
    EXPECT_EQ(parse_rs3(to_rs3(tree)), tree) << seed;
    EXPECT_EQ(discourse_tree_from(to_json(tree)), tree) << seed;
  }
}

TEST(Rs3, BinarisesListsAndAttachesTheirMembersToTheFirst) {
  const DiscourseTree tree = parse_rs3(rs3(R"(
    <segment id="1" parent="9" relname="cause">R&D grew,</segment><segment id="2" parent="9" relname="list">a</segment>
    <segment id="3" parent="9" relname="list">b</segment><segment id="4" parent="9" relname="list">c</segment>
    <group id="9" type="multinuc"/><group id="10" type="span"/><signals><signal source="1"/></signals>)"));
  EXPECT_EQ(tree.text, "R&D grew, a b c");
  EXPECT_THAT(tree.nodes, ElementsAre(DiscourseNode{0, 1, 3, Nuclearity::right, "cause"},
                                      DiscourseNode{1, 2, 3, Nuclearity::both, "list"},
                                      DiscourseNode{2, 3, 3, Nuclearity::both, "list"}));
  EXPECT_EQ(to_rsd(tree),
            "1\tR&D grew,\t0\t_\t_\t_\t2\tcause_r\t_\t_\n2\ta\t0\t_\t_\t_\t0\tROOT\t_\t_\n"
            "3\tb\t0\t_\t_\t_\t2\tlist_m\t_\t_\n4\tc\t0\t_\t_\t_\t2\tlist_m\t_\t_\n");
  EXPECT_THAT(report::tree_text(tree, {}),
              HasSubstr("├─ S cause [1] R&D grew,\n└─ N [2-4]\n   ├─ N list [2] a\n"));
}

TEST(Rs3, ReadsNamesAndTypesInAnyCase) {
  const DiscourseTree tree = parse_rs3(R"(<RST><Body><Segment ID="1" Parent="9" RelName="list">a</Segment>
    <Segment ID="2" Parent="9" RelName="list">b</Segment><Group ID="9" Type="MultiNuc" Parent="8" RelName="Span"/>
    <Group ID="8" Type="Span"/></Body></RST>)");
  EXPECT_THAT(tree.nodes, ElementsAre(DiscourseNode{0, 1, 1, Nuclearity::both, "list"}));
}

TEST(Rs3, JoinsUnconnectedSegments) {
  EXPECT_THAT(parse_rs3(rs3(R"(<segment id="1">a</segment><segment id="2">b</segment>)")).nodes,
              ElementsAre(DiscourseNode{0, 1, 1, Nuclearity::both, "joint"}));
}

TEST(Rs3, NamesWhatIsBroken) {
  const auto refusal_of = [](const std::string& body) { return refusal([&] { parse_rs3(rs3(body)); }); };
  EXPECT_THAT(refusal_of(""), HasSubstr("no <segment>"));
  EXPECT_THAT(refusal_of("\n<segment id='1' parent='5'>a</segment>"), HasSubstr("line 2: the parent '5'"));
  EXPECT_THAT(refusal_of("<segment id='1' parent='2'>a</segment><segment id='2' parent='1'>b</segment>"),
              HasSubstr("circle"));
  EXPECT_THAT(refusal_of("<segment id='1'>a</segment><segment id='2'>b</segment><segment id='3' parent='1' "
                         "relname='cause'>c</segment>"),
              HasSubstr("not neighbours"));
}

TEST(DiscourseJson, RefusesNodesThatAreNoTree) {
  Json record = to_json(random_tree(3));
  record["nodes"][1].update({{"first", 2}, {"last", 9}});
  EXPECT_THAT(refusal([&] { discourse_tree_from(record); }), HasSubstr("does not fit into one binary tree"));
  record["nodes"].erase(1);
  EXPECT_THAT(refusal([&] { discourse_tree_from(record); }), HasSubstr("has 3 nodes, not 2"));
}

TEST(DiscourseSvg, HasABoxForEachUnit) {
  for (const std::uint64_t seed : {0, 11}) {
    const XmlDocument svg(report::tree_svg(random_tree(seed)), XmlDocument::Names::as_written);
    EXPECT_EQ(svg.root("svg", "SVG").select_nodes("rect[@rx]").size(), seed + 1);
    EXPECT_FALSE(svg.root("svg", "SVG").select_nodes("text[.='the <0> & more']").empty());
  }
}

}  // namespace
}  // namespace argmine::formats
