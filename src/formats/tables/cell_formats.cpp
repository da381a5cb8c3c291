#include "formats/tables/cell_formats.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>

namespace argmine::formats {

CellFormat::CellFormat(int id, std::string_view code) {
  if (code.empty()) {
    // Those from 27 to 36 and from 50 to 58 are East Asian.
    time_ = (id >= 18 && id <= 22) || id == 32 || id == 33 || (id >= 45 && id <= 47);
    date_ =
        id == 22 || (!time_ && ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)));
    percent_ = id == 9 || id == 10;
    return;
  }
  if (code.size() <= 30 && code.find_first_not_of('0') == std::string_view::npos) digits_ = code.size();
  std::string signs;  // less literal words, colours and locales
  for (std::size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '"' || code[i] == '[') {
      i = std::min(code.find(code[i] == '"' ? '"' : ']', i + 1), code.size());
    } else if (code[i] == '\\' || code[i] == '_' || code[i] == '*') {
      ++i;
    } else {
      signs += code[i];
    }
  }
  date_ = signs.find_first_of("dDyY") != std::string::npos;
  time_ = signs.find_first_of("hHsS") != std::string::npos;
  percent_ = signs.find('%') != std::string::npos;
}

std::string CellFormat::shown(double value, bool from_1904) const {
  using namespace std::chrono;
  constexpr double last_day = 2'958'465;
  if ((date_ || time_) && value >= 0 && value <= last_day) {
    const long long all = std::llround(value * 86'400);
    const long long clock = date_ ? all % 86'400 : all;
    std::string time = fmt::format("{:02}:{:02}:{:02}", clock / 3600, clock / 60 % 60, clock % 60);
    if (!date_) return time;
    const year_month_day day(sys_days(from_1904 ? 1904y / 1 / 1 : 1899y / 12 / 30) + days(all / 86'400));
    return fmt::format("{:04}-{:02}-{:02}{}", static_cast<int>(day.year()),
                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()),
                       time_ ? " " + time : "");
  }
  if (percent_) return fmt::format("{:.15g}%", 100 * value);
  return fmt::format("{:0{}.15g}", value, value == std::floor(value) ? digits_ : 0);
}

}  // namespace argmine::formats
