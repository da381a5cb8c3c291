#include <fmt/format.h>

#include <algorithm>

#include "formats/trees/unit_text.h"
#include "report/svg.h"
#include "report/tree_svg.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

constexpr double outline_margin = 24;
constexpr double text_width = 560;
constexpr double row_padding = 7;
constexpr double number_width = 40;
constexpr Font row_font{15};
constexpr Font label_font{12, true, "#9a4b00"};
constexpr std::string_view nucleus_colour = "#1f4479";
constexpr std::string_view satellite_colour = "#c98a3c";

// Where a branch's own line starts: `reach` to the left of the units, at the height `y`.
struct Anchor {
  double reach = 0;
  double y = 0;
};

// A node stands far enough from its children for their labels, and level with its nucleus, so that the eye
// can follow one thick line from the root to the text's main unit.
void place_nodes(const std::vector<DiscourseRow>& rows, std::vector<Anchor>& anchors) {
  for (std::size_t i = rows.size() - 1; i > 0; --i) {
    Anchor& parent = anchors[rows[i].parent];
    parent.reach = std::max(parent.reach, anchors[i].reach + 18 + label_font.width_of(rows[i].relation));
    if (rows[i].branch.nucleus) parent.y = anchors[i].y;
  }
}

}  // namespace

std::string tree_svg(const DiscourseTree& tree) {
  const std::vector<DiscourseRow> rows = discourse_rows(tree);
  std::vector<std::vector<std::string>> lines;
  std::vector<double> tops = {outline_margin};
  for (const std::string& unit : formats::unit_lines(tree)) {
    lines.push_back(row_font.wrap(unit, text_width - number_width - row_padding));
    tops.push_back(tops.back() + 3 * row_padding +
                   row_font.line_height() *
                       static_cast<double>(std::max<std::size_t>(1, lines.back().size())));
  }
  std::vector<Anchor> anchors;
  anchors.reserve(rows.size());
  for (const DiscourseRow& row : rows)
    anchors.push_back({0, (tops[row.branch.first] + tops[row.branch.first + 1] - row_padding) / 2});
  place_nodes(rows, anchors);

  Svg svg;
  const double units_x = outline_margin + anchors.front().reach;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    const Anchor& parent = anchors[rows[i].parent];
    const bool nucleus = rows[i].branch.nucleus;
    svg.line(fmt::format("M{:.0f} {:.0f}V{:.0f}H{:.0f}", units_x - parent.reach, parent.y, anchors[i].y,
                         units_x - anchors[i].reach),
             nucleus ? nucleus_colour : satellite_colour, nucleus ? 2.5 : 1.5);
    if (rows[i].relation.empty()) continue;
    svg.text(units_x - parent.reach + 6, anchors[i].y - 17, {rows[i].relation},
             {label_font.size, true, nucleus ? nucleus_colour : label_font.colour});
  }
  for (std::size_t i = 0; i < lines.size(); ++i) {
    svg.box(units_x, tops[i], text_width, tops[i + 1] - tops[i] - row_padding, "#f3f6fa", "#c3ccd8");
    svg.text(units_x + row_padding, tops[i] + row_padding + 1, {std::to_string(i + 1)},
             {12, true, "#5b6472"});
    svg.text(units_x + number_width, tops[i] + row_padding - 1, lines[i], row_font);
  }
  const char* key = tree.language == "ru" ? "Толстые линии ведут к ядрам, тонкие — к сателлитам."
                                          : "Thick lines lead to nuclei, thin ones to satellites.";
  svg.text(outline_margin, tops.back() + 4, {key}, {13, false, "#4a5361"});
  return svg.finish(units_x + text_width + outline_margin, tops.back() + 2 * outline_margin, tree.id);
}

}  // namespace argmine::report
