#pragma once

#include <cstddef>
#include <vector>

namespace argmine::reviews {

// A matrix of plain floats, row by row.
struct Table {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<float> values = std::vector<float>(rows * columns);

  float& operator()(std::size_t row, std::size_t column) { return values[row * columns + column]; }
  float operator()(std::size_t row, std::size_t column) const { return values[row * columns + column]; }

  template <typename Cell>
  static Table of(std::size_t rows, std::size_t columns, const Cell& cell) {
    Table table{rows, columns};
    for (std::size_t i = 0; i < rows; ++i) {
      for (std::size_t j = 0; j < columns; ++j) table(i, j) = static_cast<float>(cell(i, j));
    }
    return table;
  }
};

}  // namespace argmine::reviews
