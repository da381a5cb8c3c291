#pragma once

#include "argmine/discourse_tree.h"
#include "metrics/counts.h"

namespace argmine::metrics {

// The original Parseval for RST: the items are a tree's inner nodes, the root included. Extents are measured
// in letters and digits, so the two trees may have different units, and relations compare by their class.
struct Parseval {
  Counts segmentation;  // unit ends, a text's last left out
  Counts span;
  Counts nuclearity;
  Counts relation;
  Counts full;

  // The texts must have the same letters and digits.
  void add(const DiscourseTree& gold, const DiscourseTree& predicted);
};

}  // namespace argmine::metrics
