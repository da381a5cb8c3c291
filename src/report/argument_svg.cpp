#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "decoding/argument_structure.h"
#include "formats/trees/unit_text.h"
#include "report/svg.h"
#include "report/tree_svg.h"
#include "report/tree_wording.h"

namespace argmine::report {
namespace {

constexpr double slide_width = 1280;
constexpr double slide_height = 720;
constexpr double margin = 28;
constexpr double padding = 10;
constexpr double indent = 24;
constexpr double gap = 16;
constexpr double legend_height = 44;
constexpr std::size_t most_columns = 6;

constexpr Font body_font{16};
constexpr Font claim_font{22, true, "#ffffff"};
constexpr double caption_size = 13;
constexpr double caption_height = 19;
constexpr std::string_view trunk_colour = "#8a93a0";

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
  std::vector<std::string> lines;

  double bottom() const { return y + height; }
};

struct Layout {
  std::vector<Box> boxes;  // for each unit
  double width = 0;
  double height = 0;

  // How large the text comes out once the picture is fitted to a slide.
  double zoom() const { return std::min(slide_width / width, slide_height / height); }
};

// Deals the heights out in order to at most `columns` columns, with the tallest as low as it can be.
std::vector<std::size_t> deal(const std::vector<double>& heights, std::size_t columns) {
  for (double limit = heights.empty() ? 0 : std::ranges::max(heights);; limit = 1.02 * limit + 1) {
    std::vector<std::size_t> places;
    std::size_t column = 0;
    double used = 0;
    for (const double height : heights) {
      if (used + height > limit) {
        ++column;
        used = 0;
      }
      used += height;
      places.push_back(column);
    }
    if (column < columns) return places;
  }
}

class ArgumentPicture {
 public:
  explicit ArgumentPicture(const ArgumentTree& tree)
      : tree_(tree),
        russian_(tree.language == "ru"),
        outline_(decoding::outline_of(tree)),
        texts_(formats::unit_lines(tree)) {
    for (std::size_t columns = 1; columns <= most_columns; ++columns) {
      for (const double width : {300, 360, 440, 540, 680, 860}) {
        Layout layout = lay_out(columns, width);
        if (layout_.boxes.empty() || layout.zoom() > layout_.zoom()) layout_ = std::move(layout);
      }
    }
  }

  std::string draw() {
    for (const decoding::Visit& visit : outline_) draw_link(visit);
    for (const decoding::Visit& visit : outline_) draw_box(visit.unit);
    draw_legend();
    return svg_.finish(layout_.width, layout_.height, tree_.id);
  }

 private:
  Box box_for(std::size_t unit, double x, double width, const Font& font) const {
    Box box{x, 0, width, 0, font.wrap(texts_[unit], width - 2 * padding - 4)};
    box.height =
        2 * padding - 2 + caption_height + static_cast<double>(box.lines.size()) * font.line_height();
    return box;
  }

  Layout lay_out(std::size_t columns, double column_width) const {
    Layout layout{std::vector<Box>(texts_.size())};
    std::vector<double> heights;  // of each line of argument
    for (const auto [unit, depth] : std::span(outline_).subspan(1)) {
      const double inset = indent * static_cast<double>(std::min(depth, deepest_indent));
      layout.boxes[unit] = box_for(unit, inset + 4, column_width - inset - 4, body_font);
      if (depth == 1) heights.push_back(0);
      heights.back() += layout.boxes[unit].height + gap;
    }
    const std::vector<std::size_t> places = deal(heights, columns);
    const auto used = static_cast<double>(places.empty() ? 1 : places.back() + 1);
    const double inner_width = std::max(680.0, used * (column_width + gap) - gap);
    Box& claim = layout.boxes[outline_.front().unit] =
        box_for(outline_.front().unit, margin, inner_width, claim_font);
    claim.y = margin;
    std::vector<double> bottoms(columns, claim.bottom() + 6);
    std::size_t line = 0;
    for (const auto [unit, depth] : std::span(outline_).subspan(1)) {
      line += depth == 1 ? 1 : 0;
      const std::size_t column = places[line - 1];
      Box& box = layout.boxes[unit];
      box.x += margin + static_cast<double>(column) * (column_width + gap);
      box.y = bottoms[column] + gap;
      bottoms[column] = box.bottom();
    }
    layout.width = inner_width + 2 * margin;
    layout.height = std::ranges::max(bottoms) + legend_height + margin / 2;
    return layout;
  }

  // Siblings share a trunk that runs up into their head, and each joins it in its own colour.
  void draw_link(const decoding::Visit& visit) {
    const ArgumentUnit& unit = tree_.units[visit.unit];
    if (!unit.head || visit.depth > deepest_indent) return;
    const Box& box = layout_.boxes[visit.unit];
    const double top = layout_.boxes[*unit.head].bottom();
    const double x = box.x - indent / 2 - 1;
    const double y = box.y + padding + caption_height / 2 - 3;
    svg_.line(fmt::format("M{:.0f} {:.0f}V{:.0f}", x, top + 8, y), trunk_colour, 2);
    svg_.arrow_up(x, top + 1, trunk_colour);
    svg_.line(fmt::format("M{:.0f} {:.0f}H{:.0f}", x - 1, y, box.x), colours_of(unit).link, 3);
  }

  void draw_box(std::size_t index) {
    const ArgumentUnit& unit = tree_.units[index];
    const Box& box = layout_.boxes[index];
    const std::string_view banner = tree_.clear_claim ? "#1f4479" : "#5b6472";
    const UnitColours colours = unit.head ? colours_of(unit) : UnitColours{banner, banner, "#d5e3f7"};
    svg_.box(box.x, box.y, box.width, box.height, colours.fill, colours.border, has_unsure_link(unit));
    svg_.text(box.x + padding + 2, box.y + padding - 3,
              {fmt::format("{} · {}", index + 1, unit_caption(tree_, index, russian_))},
              {caption_size, true, colours.link});
    svg_.text(box.x + padding + 2, box.y + padding - 3 + caption_height, box.lines,
              unit.head ? body_font : claim_font);
  }

  void draw_legend() {
    constexpr Font font{14, false, "#4a5361"};
    const double y = layout_.height - legend_height + 8;
    double x = margin;
    const auto add = [&](const UnitColours& colours, bool dashed, const std::string& caption) {
      svg_.box(x, y, 26, 18, colours.fill, colours.border, dashed);
      svg_.text(x + 34, y, {caption}, font);
      x += 60 + font.width_of(caption);
    };
    add(colours_of({.role = Role::pro}), false, russian_ ? "сторона автора" : "writer's side");
    add(colours_of({.role = Role::opp}), false, russian_ ? "сторона оппонента" : "opponent's side");
    if (std::ranges::any_of(tree_.units, has_unsure_link))
      add({"#ffffff", trunk_colour}, true, russian_ ? "связь под вопросом" : "unsure link");
  }

  const ArgumentTree& tree_;
  bool russian_;
  std::vector<decoding::Visit> outline_;
  std::vector<std::string> texts_;
  Layout layout_;
  Svg svg_;
};

}  // namespace

std::string tree_svg(const ArgumentTree& tree) { return ArgumentPicture(tree).draw(); }

}  // namespace argmine::report
