#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "decoding/discourse_structure.h"

// What every picture of a tree shares: its words and its colours.
namespace argmine::report {

// Below this probability a picture marks an arc as unsure.
constexpr double sure_probability = 0.5;

inline bool has_unsure_link(const ArgumentUnit& unit) {
  return unit.head && !unit.restatement && unit.probability < sure_probability;
}

// In a diagram, deeper units stand at this depth. Their captions name their heads.
constexpr std::size_t deepest_indent = 6;

// "central claim", "supports 3", "attacks 3" or "restates 3". People count units from 1.
std::string link_phrase(const ArgumentTree& tree, std::size_t unit, bool russian = false);

// "reason", "counter-argument". Empty for `none`.
std::string_view kind_wording(UnitKind kind, bool russian = false);
// The link, after the kind where that says more: "reason, supports 3".
std::string unit_caption(const ArgumentTree& tree, std::size_t unit, bool russian = false);

constexpr std::string_view findings_title = "Worth a look";
// "No evidence found for reason 5".
std::string finding_wording(const Finding& finding, bool russian = false);

// A stretch that no unit covers, on one line and cut short.
struct LeftOutRow {
  std::string reason;
  std::string text;
};
constexpr std::string_view left_out_title = "Left out of the tree";
// Those that have words.
std::vector<LeftOutRow> left_out_rows(const ArgumentTree& tree);

struct UnitColours {
  std::string_view fill;
  std::string_view border;
  std::string_view link;
};

// Blue and orange, which colour-blind readers tell apart, for the two sides.
UnitColours colours_of(const ArgumentUnit& unit);

// A branch of a discourse tree, as an outline lists them.
struct DiscourseRow {
  decoding::Branch branch;
  std::size_t depth = 0;
  std::size_t parent = 0;  // its row
  std::string relation;    // empty for the top, and for a nucleus that has a satellite
};

std::vector<DiscourseRow> discourse_rows(const DiscourseTree& tree);

}  // namespace argmine::report
