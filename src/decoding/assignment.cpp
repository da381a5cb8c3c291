#include "decoding/assignment.h"

#include <climits>

namespace argmine::decoding {

// Rows join one at a time, each along the cheapest path to a free column. The prices keep every cost, less
// its row's and its column's price, at zero or more, so that Dijkstra's search finds that path.
std::vector<std::size_t> cheapest_assignment(std::span<const int> costs, std::size_t size) {
  const std::size_t none = size;
  std::vector<std::size_t> column_of(size, none);
  std::vector<std::size_t> row_of(size, none);
  std::vector<int> row_price(size);
  std::vector<int> column_price(size);
  for (std::size_t newcomer = 0; newcomer < size; ++newcomer) {
    std::vector<int> distance(size, INT_MAX);
    std::vector<std::size_t> reached_from(size);
    std::vector<bool> settled(size);
    std::size_t nearest = none;
    int length = 0;
    for (std::size_t row = newcomer; row != none; row = row_of[nearest]) {
      nearest = none;
      for (std::size_t column = 0; column < size; ++column) {
        if (settled[column]) continue;
        const int through = length + costs[row * size + column] - row_price[row] - column_price[column];
        if (through < distance[column]) {
          distance[column] = through;
          reached_from[column] = row;
        }
        if (nearest == none || distance[column] < distance[nearest]) nearest = column;
      }
      settled[nearest] = true;
      length = distance[nearest];
    }
    row_price[newcomer] += length;
    for (std::size_t column = 0; column < size; ++column) {
      if (!settled[column] || column == nearest) continue;
      column_price[column] -= length - distance[column];
      row_price[row_of[column]] += length - distance[column];
    }
    for (std::size_t column = nearest; column != none;) {
      row_of[column] = reached_from[column];
      std::swap(column, column_of[row_of[column]]);
    }
  }
  return column_of;
}

}  // namespace argmine::decoding
