#include "report/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/terminal.h"

namespace argmine::report {

std::string comparison_table(const Json& comparison) {
  std::size_t width = 0;
  for (const auto& item : comparison.items()) width = std::max(width, item.key().size());
  std::string table = fmt::format("{:<{}}   first  second  difference        t       p\n", "", width);
  for (const auto& item : comparison.items()) {
    const Json& row = item.value();
    const double p = row.at("p");
    table += fmt::format("{:<{}}  {:6.2f}  {:6.2f}  {:+10.2f}  {:7.2f}  {:.4f}{}\n", printable(item.key()),
                         width, row.at("first").get<double>(), row.at("second").get<double>(),
                         row.at("difference").get<double>(), row.at("t").get<double>(), p,
                         p < 0.005  ? " **"
                         : p < 0.05 ? " *"
                                    : "");
  }
  return table;
}

}  // namespace argmine::report
