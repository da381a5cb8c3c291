#include "report/tree_formats.h"

#include <algorithm>

#include "formats/json_lines.h"
#include "formats/trees/argument_maps.h"
#include "formats/trees/brat.h"
#include "formats/trees/microtext_xml.h"
#include "formats/trees/rs3.h"
#include "formats/trees/tree_json.h"
#include "report/feedback.h"
#include "report/html/page.h"
#include "report/markdown.h"
#include "report/tables/spreadsheet.h"
#include "report/tree_dot.h"
#include "report/tree_svg.h"
#include "report/tree_text.h"
#include "support/errors.h"

namespace argmine::report {
namespace {

using Texts = std::span<const ShownText>;

// `Write` is a lambda that takes either tree.
template <auto Write>
std::string either(const ShownText& text, Stream& stream) {
  return text.argument ? Write(*text.argument, stream) : Write(text.discourse.value(), stream);
}

template <auto Write>
std::string argument_as(const ShownText& text, Stream& /*stream*/) {
  return Write(text.argument.value());
}

template <auto Write>
std::string discourse_as(const ShownText& text, Stream& /*stream*/) {
  return Write(text.discourse.value());
}

constexpr auto as_text = [](const auto& tree, Stream& stream) {
  return (stream.first ? "" : "\n") + tree_text(tree, stream.terminal);
};
constexpr auto as_json = [](const auto& tree, Stream&) { return formats::json_line(formats::to_json(tree)); };
constexpr auto as_markdown = [](const auto& tree, Stream& stream) {
  return (stream.first ? "" : "\n") + to_markdown(tree);
};
constexpr auto as_units = [](const auto& tree, Stream& stream) { return to_csv(unit_table(tree), stream); };
constexpr auto as_documents = [](const auto& tree, Stream& stream) {
  return to_csv(text_table(tree), stream);
};
constexpr auto as_svg = [](const auto& tree, Stream&) { return tree_svg(tree); };
constexpr auto as_dot = [](const auto& tree, Stream&) { return tree_dot(tree); };

std::string workbook_of(Texts texts) {
  std::vector<Table> tables;
  for (const ShownText& text : texts) {
    tables.push_back(text.argument ? text_table(*text.argument) : text_table(text.discourse.value()));
    tables.push_back(text.argument ? unit_table(*text.argument) : unit_table(text.discourse.value()));
  }
  return to_workbook(tables);
}

std::string html_of(Texts texts) { return html_report(view_of(texts)); }

}  // namespace

void TreeFormat::require_fit(const ShownText& text) const {
  if (holds(text)) return;
  throw text.argument ? bad_input("this is an argument tree, and {} holds discourse trees", name)
                      : bad_input("this is a discourse tree, and {} holds argument trees", name);
}

const std::vector<TreeFormat>& tree_formats() {
  static const std::vector<TreeFormat> all = {
      {{"text", ".txt", "Text", either<as_text>}, true, true, true},
      {{"json", ".json", "JSON", either<as_json>}, true, true, true},
      {{"html", ".html", "Report (HTML)", nullptr, html_of}, true, true, true},
      {{"feedback", ".html", "Feedback to print", nullptr, feedback_page}, true, true},
      {{"docx", ".docx", "Feedback (Word)", nullptr, feedback_word}, true, true},
      {{"markdown", ".md", "Markdown", either<as_markdown>}, true, true, true},
      {{"csv", ".csv", "CSV", either<as_units>}, true, true, true},
      {{"documents", ".csv", "CSV by text", either<as_documents>}, true, true, true},
      {{"xlsx", ".xlsx", "Excel", nullptr, workbook_of}, true, true, true},
      {{"svg", ".svg", "Picture (SVG)", either<as_svg>}, false, true, true},
      {{"dot", ".dot", "DOT", either<as_dot>}, true, true, true},
      {{"xaif", ".xaif", "xAIF", argument_as<formats::to_xaif>}, false, true},
      {{"argdown", ".argdown", "Argdown", argument_as<formats::to_argdown>}, false, true},
      {{"brat", ".ann", "brat", argument_as<formats::to_brat>}, false, true},
      {{"xml", ".xml", "Microtexts XML", argument_as<formats::to_microtext_xml>}, false, true},
      {{"rs3", ".rs3", "rs3", discourse_as<formats::to_rs3>}, false, false, true},
      {{"rsd", ".rsd", "rsd", discourse_as<formats::to_rsd>}, false, false, true},
  };
  return all;
}

const TreeFormat& tree_format(const std::string& name) {
  const auto found = std::ranges::find(tree_formats(), name, &TreeFormat::name);
  if (found == tree_formats().end()) throw bad_input("no format for trees is called '{}'", name);
  return *found;
}

}  // namespace argmine::report
