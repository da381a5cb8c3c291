#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

#include "metrics/counts.h"

namespace argmine::metrics {

// Matches equal items one to one.
template <typename Item>
Counts match(std::vector<Item> gold, std::vector<Item> predicted) {
  std::ranges::sort(gold);
  std::ranges::sort(predicted);
  std::vector<Item> shared;
  std::ranges::set_intersection(gold, predicted, std::back_inserter(shared));
  return {shared.size(), predicted.size(), gold.size()};
}

}  // namespace argmine::metrics
