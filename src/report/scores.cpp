#include "report/scores.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/terminal.h"

namespace argmine::report {

std::string scores_table(const Json& scores) {
  std::size_t width = 0;
  for (const auto& item : scores.items()) width = std::max(width, item.key().size());
  std::string table;
  for (const auto& item : scores.items()) {
    const Json& value = item.value();
    if (value.is_structured() || item.key().ends_with("_std")) continue;
    const std::string shown = value.is_number_float() ? fmt::format("{:.2f}", value.get<double>())
                              : value.is_string()     ? value.get<std::string>()
                                                      : value.dump();
    table += fmt::format("{:<{}}  {:>7}", printable(item.key()), width, printable(shown));
    if (const auto spread = scores.find(item.key() + "_std"); spread != scores.end() && spread->is_number()) {
      table += fmt::format(" ± {:.2f}", spread->get<double>());
    }
    table += '\n';
  }
  return table;
}

}  // namespace argmine::report
