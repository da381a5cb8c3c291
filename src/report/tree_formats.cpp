#include "report/tree_formats.h"

#include <algorithm>

#include "formats/json_lines.h"
#include "formats/trees/argument_maps.h"
#include "formats/trees/brat.h"
#include "formats/trees/microtext_xml.h"
#include "formats/trees/rs3.h"
#include "formats/trees/tree_json.h"
#include "report/csv.h"
#include "report/html/page.h"
#include "report/markdown.h"
#include "report/tree_dot.h"
#include "report/tree_svg.h"
#include "report/tree_text.h"
#include "support/errors.h"

namespace argmine::report {
namespace {

std::string html_of(const ShownText& text) { return html_report(view_of({&text, 1})); }

}  // namespace

std::string TreeFormat::write(const ShownText& text, bool first) const {
  if (name == "html") return html_of(text);
  if (text.argument) {
    if (argument == nullptr) throw bad_input("this is an argument tree, and {} holds discourse trees", name);
    return argument(*text.argument, first);
  }
  if (discourse == nullptr) throw bad_input("this is a discourse tree, and {} holds argument trees", name);
  return discourse(*text.discourse, first);
}

const std::vector<TreeFormat>& tree_formats() {
  constexpr auto text = [](const auto& tree, bool first) {
    return (first ? "" : "\n") + tree_text(tree, {});
  };
  constexpr auto json = [](const auto& tree, bool) { return formats::json_line(formats::to_json(tree)); };
  constexpr auto markdown = [](const auto& tree, bool first) {
    return (first ? "" : "\n") + to_markdown(tree);
  };
  constexpr auto svg = [](const auto& tree, bool) { return tree_svg(tree); };
  constexpr auto dot = [](const auto& tree, bool) { return tree_dot(tree); };
  static const std::vector<TreeFormat> all = {
      {"text", ".txt", true, text, text},
      {"json", ".json", true, json, json},
      {"html", ".html", true, [](const ArgumentTree& tree, bool) { return html_of({tree}); },
       [](const DiscourseTree& tree, bool) { return html_of({std::nullopt, tree}); }},
      {"markdown", ".md", true, markdown, markdown},
      {"csv", ".csv", true, to_csv, to_csv},
      {"svg", ".svg", false, svg, svg},
      {"dot", ".dot", true, dot, dot},
      {"xaif", ".xaif", false, [](const ArgumentTree& tree, bool) { return formats::to_xaif(tree); }},
      {"argdown", ".argdown", false,
       [](const ArgumentTree& tree, bool) { return formats::to_argdown(tree); }},
      {"brat", ".ann", false, [](const ArgumentTree& tree, bool) { return formats::to_brat(tree); }},
      {"xml", ".xml", false, [](const ArgumentTree& tree, bool) { return formats::to_microtext_xml(tree); }},
      {"rs3", ".rs3", false, nullptr, [](const DiscourseTree& tree, bool) { return formats::to_rs3(tree); }},
      {"rsd", ".rsd", false, nullptr, [](const DiscourseTree& tree, bool) { return formats::to_rsd(tree); }},
  };
  return all;
}

const TreeFormat& tree_format(const std::string& name) {
  const auto found = std::ranges::find(tree_formats(), name, &TreeFormat::name);
  if (found == tree_formats().end()) throw bad_input("no format for trees is called '{}'", name);
  return *found;
}

}  // namespace argmine::report
