#include "report/tree_dot.h"

#include <fmt/format.h>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "report/escape.h"
#include "report/svg.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

// Graphviz reads backslash codes and HTML entities inside quoted strings.
std::string escaped(std::string_view raw) {
  std::string out;
  for (const char c : one_line(raw)) {
    out += c == '"' ? "\\\"" : c == '\\' ? "\\\\" : c == '&' ? "&amp;" : std::string(1, c);
  }
  return out;
}

std::string label_of(std::size_t unit, const std::string& text) {
  std::string label;
  for (const std::string& line : Font().wrap(fmt::format("[{}] {}", unit + 1, text), 260))
    label += escaped(line) + "\\l";
  return label;
}

std::string graph(const std::string& id, const std::string& statements) {
  return fmt::format(R"(digraph "{}" {{
  rankdir=BT;
  node [shape=box, style="rounded,filled", fillcolor="#f3f6fa", fontname="Arial"];
  edge [fontname="Arial"];
{}}}
)",
                     escaped(id), statements);
}

}  // namespace

std::string tree_dot(const ArgumentTree& tree) {
  const std::vector<std::string> lines = formats::unit_lines(tree);
  std::string statements;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const ArgumentUnit& unit = tree.units[i];
    const UnitColours colours = colours_of(unit);
    statements += fmt::format("  u{} [label=\"{}\", fillcolor=\"{}\", color=\"{}\", penwidth={}];\n", i + 1,
                              label_of(i, lines[i]), colours.fill, colours.border, unit.head ? 1 : 3);
    if (!unit.head) continue;
    statements += fmt::format(
        "  u{0} -> u{1} [label=\" {2}\", color=\"{3}\", fontcolor=\"{3}\"];\n", i + 1, *unit.head + 1,
        unit.restatement ? "restatement" : decoding::name_of(unit.function), colours.link);
  }
  return graph(tree.id, statements);
}

std::string tree_dot(const DiscourseTree& tree) {
  const std::vector<std::string> lines = formats::unit_lines(tree);
  std::string statements;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const DiscourseUnit& unit = tree.units[i];
    statements += fmt::format("  u{} [label=\"{}\"];\n", i + 1, label_of(i, lines[i]));
    if (unit.head)
      statements +=
          fmt::format("  u{} -> u{} [label=\" {}\"];\n", i + 1, *unit.head + 1, escaped(unit.relation));
  }
  return graph(tree.id, statements);
}

}  // namespace argmine::report
