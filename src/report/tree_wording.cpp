#include "report/tree_wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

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
