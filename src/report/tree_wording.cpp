#include "report/tree_wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "decoding/argument_structure.h"
#include "report/escape.h"
#include "report/pair_wording.h"
#include "text/plain_line.h"
#include "text/unicode.h"

namespace argmine::report {

std::string link_phrase(const ArgumentTree& tree, std::size_t unit, bool russian) {
  const auto say = [&](const char* in_english, const char* in_russian) {
    return russian ? in_russian : in_english;
  };
  const ArgumentUnit& at = tree.units[unit];
  if (!at.head)
    return tree.clear_claim ? say("central claim", "главный тезис")
                            : say("no clear claim", "явного тезиса нет");
  const char* verb = at.restatement                    ? say("restates", "повторяет")
                     : at.function == Function::attack ? say("attacks", "оспаривает")
                                                       : say("supports", "поддерживает");
  return fmt::format("{} {}", verb, *at.head + 1);
}

std::string_view kind_wording(UnitKind kind, bool russian) {
  constexpr std::array in_russian = {
      "", "", "вступление", "тезис", "довод", "обоснование", "контраргумент", "опровержение", "вывод"};
  if (kind <= UnitKind::none) return "";
  return russian ? in_russian.at(static_cast<std::size_t>(kind)) : decoding::name_of(kind);
}

std::string unit_caption(const ArgumentTree& tree, std::size_t unit, bool russian) {
  const std::string_view kind =
      tree.units[unit].head && tree.clear_claim ? kind_wording(tree.units[unit].kind, russian) : "";
  return fmt::format("{}{}{}", kind, kind.empty() ? "" : ", ", link_phrase(tree, unit, russian));
}

std::string finding_wording(const Finding& finding, bool russian) {
  constexpr std::array<std::array<std::string_view, 2>, 5> words = {
      {{"No thesis found", "Тезис не найден"},
       {"No evidence found for reason", "Не найдено обоснование довода"},
       {"No counter-argument found", "Контраргумент не найден"},
       {"No answer found to objection", "Не найден ответ на возражение"},
       {"May need work: unit", "Возможно, стоит доработать фрагмент"}}};
  const std::string_view said = words.at(static_cast<std::size_t>(finding.kind))[russian ? 1 : 0];
  return finding.unit ? fmt::format("{} {}", said, *finding.unit + 1) : std::string(said);
}

std::vector<LeftOutRow> left_out_rows(const ArgumentTree& tree) {
  const std::u32string text = text::to_utf32(tree.text);
  std::vector<LeftOutRow> rows;
  for (const auto& [span, reason] : tree.left_out) {
    const std::u32string_view stretch = text::slice(text, span);
    if (std::ranges::any_of(stretch, text::is_letter_or_digit))
      rows.push_back({reason, shortened(text::plain_line(stretch), 140)});
  }
  return rows;
}

UnitColours colours_of(const ArgumentUnit& unit) {
  const std::string_view link = unit.restatement                    ? "#5b6472"
                                : unit.function == Function::attack ? "#b42318"
                                                                    : "#1a7f45";
  return unit.role == Role::pro ? UnitColours{"#eaf2fc", "#7ba3d6", link}
                                : UnitColours{"#fdf0e1", "#e0a050", link};
}

std::vector<DiscourseRow> discourse_rows(const DiscourseTree& tree) {
  std::vector<DiscourseRow> rows;
  std::vector<DiscourseRow> open = {{decoding::top_branch(tree)}};
  while (!open.empty()) {
    const DiscourseRow& row = rows.emplace_back(std::move(open.back()));
    open.pop_back();
    if (!row.branch.node) continue;
    const DiscourseNode& node = tree.nodes[*row.branch.node];
    const std::vector<decoding::Branch> branches = decoding::branches_of(tree, *row.branch.node);
    for (const decoding::Branch& branch : std::views::reverse(branches)) {
      const bool named = !branch.nucleus || node.nuclearity == Nuclearity::both;
      open.push_back({branch, row.depth + 1, rows.size() - 1, named ? text::plain_line(node.relation) : ""});
    }
  }
  return rows;
}

}  // namespace argmine::report
