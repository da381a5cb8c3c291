#include "report/tree_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "report/confidence.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

struct Entry {
  std::size_t depth = 0;
  std::string label;  // painted
  std::string text;
  Ink ink = Ink::plain;
};

std::vector<bool> has_later_sibling(const std::vector<Entry>& entries) {
  std::vector<bool> result(entries.size());
  std::vector<bool> seen;  // at each depth, below the current entry
  for (std::size_t i = entries.size(); i-- > 0;) {
    seen.resize(entries[i].depth + 1);
    result[i] = seen.back();
    seen.back() = true;
  }
  return result;
}

// With `stacked`, an entry's text goes under its label, and otherwise beside it.
std::string draw(const std::vector<Entry>& entries, const Terminal& terminal, bool stacked) {
  // A deep tree shows only its innermost guides, or no room would be left for the text.
  const auto most_guides = static_cast<std::size_t>(std::max(2, terminal.width / 7));
  const std::vector<bool> continues = has_later_sibling(entries);
  std::vector<bool> open;  // at each depth, whether a guide runs on downwards
  std::string out;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    open.resize(entry.depth + 1);
    open.back() = continues[i];
    const std::size_t first_guide = entry.depth > most_guides ? entry.depth - most_guides + 1 : 1;
    std::string guides = first_guide > 1 ? "… " : "";
    for (std::size_t depth = first_guide; depth < entry.depth; ++depth) guides += open[depth] ? "│  " : "   ";
    const bool has_children = i + 1 < entries.size() && entries[i + 1].depth > entry.depth;
    const std::string first = paint(terminal, Ink::dim,
                                    guides + (entry.depth == 0 ? ""
                                              : continues[i]   ? "├─ "
                                                               : "└─ ")) +
                              entry.label;
    const std::string rest = paint(terminal, Ink::dim,
                                   guides +
                                       (entry.depth == 0 ? ""
                                        : continues[i]   ? "│  "
                                                         : "   ") +
                                       (has_children ? "│ " : "  "));
    if (stacked || entry.text.empty()) out += first + "\n";
    if (!entry.text.empty()) out += wrap(terminal, entry.text, stacked ? rest : first + " ", rest, entry.ink);
  }
  return out;
}

template <typename Tree>
std::string heading(const Tree& tree, const Terminal& terminal) {
  std::string facts = fmt::format("{} unit{}", tree.units.size(), tree.units.size() == 1 ? "" : "s");
  if (tree.language == "en" || tree.language == "ru")
    facts += tree.language == "en" ? ", English" : ", Russian";
  if (!tree.model.empty()) facts += ", model " + printable(tree.model);
  return fmt::format("{} {}\n\n", paint(terminal, Ink::bold, printable(tree.id)),
                     paint(terminal, Ink::dim, "(" + facts + ")"));
}

std::string label_of(const ArgumentTree& tree, std::size_t index, const Terminal& terminal) {
  const ArgumentUnit& unit = tree.units[index];
  const Ink ink = !unit.head                          ? Ink::bold
                  : unit.restatement                  ? Ink::blue
                  : unit.function == Function::attack ? Ink::red
                                                      : Ink::green;
  std::string label = fmt::format("[{}] {}", index + 1, paint(terminal, ink, unit_caption(tree, index)));
  if (unit.role == Role::opp) label += ", " + paint(terminal, Ink::yellow, "opponent's side");
  if (unit.corrected) {
    label += paint(terminal, Ink::dim, fmt::format(" ({})", corrected_mark));
  } else if (!tree.model.empty() && !unit.restatement) {
    label += paint(terminal, Ink::dim,
                   fmt::format(" ({:.0f}%{})", 100 * unit.probability,
                               unit.probability < sure_probability ? ", unsure" : ""));
  }
  return label;
}

}  // namespace

std::string tree_text(const ArgumentTree& tree, const Terminal& terminal) {
  const std::vector<std::string> lines = formats::unit_lines(tree);
  std::vector<Entry> entries;
  for (const auto [unit, depth] : decoding::outline_of(tree)) {
    const std::string& note = tree.units[unit].user_note;
    entries.push_back({depth, label_of(tree, unit, terminal),
                       lines[unit] + (note.empty() ? "" : " [Your note: " + note + "]"),
                       depth == 0 ? Ink::bold : Ink::plain});
  }
  std::string out = heading(tree, terminal);
  if (!tree.clear_claim) {
    out += wrap(terminal,
                "No claim stands out: the text may describe or tell, and not argue. Read the tree as a rough "
                "outline.",
                "", "", Ink::yellow) +
           "\n";
  }
  if (!tree.user_note.empty()) out += wrap(terminal, tree.user_note, "Your note: ", "  ") + "\n";
  out += draw(entries, terminal, true);
  const std::vector<Finding> findings = findings_of(tree);
  if (!findings.empty()) out += "\n" + wrap(terminal, findings_title, "", "", Ink::bold);
  for (const Finding& finding : findings)
    out += wrap(terminal, finding_wording(finding), "  ", "    ", Ink::yellow);
  const std::vector<LeftOutRow> left_out = left_out_rows(tree);
  if (!left_out.empty()) out += "\n" + wrap(terminal, left_out_title, "", "", Ink::bold);
  for (const auto& [reason, text] : left_out)
    out += wrap(terminal, reason + ": " + text, "  ", "    ", Ink::dim);
  return out;
}

std::string tree_text(const DiscourseTree& tree, const Terminal& terminal) {
  const std::vector<std::string> lines = formats::unit_lines(tree);
  std::vector<Entry> entries;
  for (const auto& [branch, depth, parent, relation] : discourse_rows(tree)) {
    std::string label;
    if (depth > 0) {
      label = paint(terminal, branch.nucleus ? Ink::bold : Ink::blue,
                    (branch.nucleus ? "N " : "S ") + (relation.empty() ? "" : printable(relation) + " "));
    }
    label += paint(terminal, Ink::dim,
                   branch.node ? fmt::format("[{}-{}]", branch.first + 1, branch.last + 1)
                               : fmt::format("[{}]", branch.first + 1));
    entries.push_back({depth, label, branch.node ? "" : lines[branch.first]});
  }
  const std::string key =
      tree.nodes.empty()
          ? ""
          : "\n" + wrap(terminal,
                        "N is a nucleus, the main part; S is a satellite, with its relation to the nucleus.",
                        "", "", Ink::dim);
  return heading(tree, terminal) + draw(entries, terminal, false) + key;
}

}  // namespace argmine::report
