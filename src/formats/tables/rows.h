#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace argmine::formats {

constexpr std::size_t most_columns = 2'000;

struct TableRow {
  std::size_t line = 0;  // where it starts, from 1
  std::vector<std::string> cells;
};

// Gives each row in turn, then nothing.
using NextRow = std::function<std::optional<TableRow>()>;

}  // namespace argmine::formats
