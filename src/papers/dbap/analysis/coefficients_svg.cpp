#include "papers/dbap/analysis/coefficients_svg.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "report/svg.h"

namespace argmine::report {
namespace {

constexpr double margin = 20;
constexpr double panel_width = 320;
constexpr double panel_gap = 44;
constexpr double row_height = 24;
constexpr double rows_top = 112;
constexpr Font label_font{14};
constexpr Font note_font{13, false, "#566070"};

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
}

// Whole steps that take in every value, and 1.
struct Axis {
  explicit Axis(const std::vector<RelationCoefficients>& rows) {
    double lowest = 0.95;
    double highest = 1.05;
    for (const RelationCoefficients& row : rows) {
      for (const std::vector<double>* values : {&row.along, &row.against}) {
        for (const double value : *values) {
          lowest = std::min(lowest, value);
          highest = std::max(highest, value);
        }
      }
    }
    const double least = (highest - lowest) / 6;
    const double power = std::pow(10, std::floor(std::log10(least)));
    step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    start = step * std::floor(lowest / step);
    steps = static_cast<int>(std::ceil((highest - start) / step));
  }

  double offset(double value) const { return panel_width * (value - start) / (step * steps); }

  double start = 0;
  double step = 0;
  int steps = 0;
};

void draw_box(Svg& svg, const std::vector<double>& values, const Axis& axis, double left, double y) {
  const auto x = [&](double share) { return left + axis.offset(quantile(values, share)); };
  const std::string_view colour = quantile(values, 0.5) >= 1 ? "#2f6db5" : "#c8631b";
  svg.line(fmt::format("M{:.1f} {}H{:.1f}", x(0), y, x(1)), colour, 1.5);
  svg.line(fmt::format("M{:.1f} {}H{:.1f}", x(0.25), y, x(0.75)), colour, 11);
  svg.line(fmt::format("M{:.1f} {}v16", x(0.5), y - 8), label_font.colour, 2);
}

void draw_panel(Svg& svg, const std::vector<RelationCoefficients>& rows, bool along, const Axis& axis,
                double left) {
  const double bottom = rows_top + row_height * static_cast<double>(rows.size());
  svg.text(left, rows_top - 26,
           {along ? "Along: from satellite to nucleus" : "Against: from nucleus to satellite"}, {14, true});
  for (int tick = 0; tick <= axis.steps; ++tick) {
    const double value = axis.start + tick * axis.step;
    const std::string label = fmt::format("{:.3g}", value);
    svg.line(fmt::format("M{:.1f} {}V{}", left + axis.offset(value), rows_top, bottom), "#dde1e7", 1);
    svg.text(left + axis.offset(value) - note_font.width_of(label) / 2, bottom + 4, {label}, note_font);
  }
  svg.line(fmt::format("M{:.1f} {}V{}", left + axis.offset(1), rows_top, bottom), note_font.colour, 1.2,
           true);
  double y = rows_top + row_height / 2;
  for (const RelationCoefficients& row : rows) {
    const std::vector<double>& values = along ? row.along : row.against;
    if (!values.empty()) draw_box(svg, values, axis, left, y);
    y += row_height;
  }
}

}  // namespace

std::string coefficients_svg(std::vector<RelationCoefficients> rows, const std::string& title) {
  std::ranges::stable_sort(rows, std::greater(),
                           [](const RelationCoefficients& row) { return quantile(row.along, 0.5); });
  double labels = 0;
  for (const RelationCoefficients& row : rows) labels = std::max(labels, label_font.width_of(row.relation));
  const double left = margin + labels + 16;
  const bool both = std::ranges::any_of(rows, [](const auto& row) { return !row.against.empty(); });
  const double right = left + panel_width + (both ? panel_gap + panel_width : 0);

  Svg svg;
  const Font title_font{17, true};
  const std::vector<std::string> notes = {
      "The factor on an argument arc's score, where 1 is an arc with no discourse relation.",
      "Over the folds: the range, the middle half and the median."};
  svg.text(margin, 14, {title}, title_font);
  svg.text(margin, 40, notes, note_font);
  double top = rows_top;
  for (const RelationCoefficients& row : rows) {
    svg.line(fmt::format("M{:.0f} {}H{:.0f}", left, top + row_height / 2, right), "#eef0f3", 1);
    svg.text(margin, top + 2, {row.relation}, label_font);
    top += row_height;
  }
  const Axis axis(rows);
  draw_panel(svg, rows, true, axis, left);
  if (both) draw_panel(svg, rows, false, axis, right - panel_width);
  const double width = std::max({right, title_font.width_of(title), note_font.width_of(notes[0])});
  return svg.finish(width + 2 * margin, top + 36, title);
}

}  // namespace argmine::report
