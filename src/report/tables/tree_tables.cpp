#include <fmt/ranges.h>

#include <algorithm>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "report/tables/spreadsheet.h"

namespace argmine::report {
namespace {

Cell head_cell(std::optional<std::size_t> head) { return head ? count_cell(*head + 1) : Cell(); }

}  // namespace

Table unit_table(const ArgumentTree& tree) {
  Table table{"Units",
              {"id", "unit", "head", "function", "role", "restatement", "probability", "text", "start", "end",
               "kind", "findings", "corrected", "note"}};
  const std::vector<std::string> lines = formats::unit_lines(tree);
  // What concerns the whole text stands in the root's row.
  std::vector<std::vector<std::string_view>> findings(lines.size());
  const std::size_t root = decoding::outline_of(tree).front().unit;
  for (const auto& [kind, unit] : findings_of(tree))
    findings[unit.value_or(root)].push_back(decoding::name_of(kind));
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const ArgumentUnit& unit = tree.units[i];
    table.rows.push_back({{{tree.id},
                           count_cell(i + 1),
                           head_cell(unit.head),
                           cell_of(decoding::name_of(unit.function)),
                           cell_of(decoding::name_of(unit.role)),
                           flag_cell(unit.restatement),
                           probability_cell(unit.probability, unit.corrected),
                           {lines[i]},
                           count_cell(unit.span.start),
                           count_cell(unit.span.end),
                           cell_of(decoding::name_of(unit.kind)),
                           {fmt::to_string(fmt::join(findings[i], " "))},
                           flag_cell(unit.corrected),
                           {unit.user_note}},
                          tree.fields});
  }
  return table;
}

Table unit_table(const DiscourseTree& tree) {
  Table table{"Discourse units", {"id", "unit", "head", "relation", "text", "start", "end"}};
  const std::vector<std::string> lines = formats::unit_lines(tree);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const DiscourseUnit& unit = tree.units[i];
    table.rows.push_back({{{tree.id},
                           count_cell(i + 1),
                           head_cell(unit.head),
                           {unit.relation},
                           {lines[i]},
                           count_cell(unit.span.start),
                           count_cell(unit.span.end)},
                          tree.fields});
  }
  return table;
}

Table text_table(const ArgumentTree& tree) {
  const std::vector<Finding> findings = findings_of(tree);
  const auto found = [&](Finding::Kind kind) -> std::size_t {
    return std::ranges::count(findings, kind, &Finding::kind);
  };
  const auto units = [&](UnitKind kind) {
    return count_cell(tree.clear_claim ? std::ranges::count(tree.units, kind, &ArgumentUnit::kind) : 0);
  };
  using enum Finding::Kind;
  return {"Essays",
          {"id", "language", "thesis", "reasons", "counter_arguments", "no_thesis", "no_counter_argument",
           "reasons_without_evidence", "unanswered_objections", "note"},
          {{{{tree.id},
             {tree.language},
             {tree.clear_claim ? formats::unit_lines(tree)[decoding::outline_of(tree).front().unit] : ""},
             units(UnitKind::reason),
             units(UnitKind::counter_argument),
             flag_cell(found(no_thesis) > 0),
             flag_cell(found(no_counter_argument) > 0),
             count_cell(found(reason_without_evidence)),
             count_cell(found(unanswered_objection)),
             {tree.user_note}},
            tree.fields}}};
}

Table text_table(const DiscourseTree& tree) {
  const auto root = std::ranges::find_if(tree.units, [](const DiscourseUnit& unit) { return !unit.head; });
  return {"Texts",
          {"id", "language", "units", "central_unit"},
          {{{{tree.id},
             {tree.language},
             count_cell(tree.units.size()),
             {root == tree.units.end() ? "" : formats::unit_lines(tree)[root - tree.units.begin()]}},
            tree.fields}}};
}

}  // namespace argmine::report
