#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace argmine::report {

struct Font {
  double size = 15;
  bool bold = false;
  std::string_view colour = "#1c2430";

  double line_height() const { return 1.3 * size; }
  // SVG cannot wrap text and the viewer picks the font, so this is an estimate that errs on the wide side.
  double width_of(std::string_view text) const;
  std::vector<std::string> wrap(std::string_view text, double width) const;
};

// A picture in plain shapes and text, which slide programs import as well as browsers show it.
class Svg {
 public:
  void box(double x, double y, double width, double height, std::string_view fill, std::string_view border,
           bool dashed = false);
  // `commands` is path data, such as "M0 0H10".
  void line(const std::string& commands, std::string_view colour, double width, bool dashed = false);
  void arrow_up(double x, double tip, std::string_view colour);
  // `top` is the top of the first line.
  void text(double x, double top, const std::vector<std::string>& lines, const Font& font);

  // One line that reads upwards, from (`x`, `bottom`) on its baseline.
  void text_upwards(double x, double bottom, std::string_view line, const Font& font);

  std::string finish(double width, double height, std::string_view title) const;

 private:
  std::string shapes_;
};

}  // namespace argmine::report
