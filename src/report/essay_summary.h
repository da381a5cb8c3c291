#pragma once

#include <optional>
#include <vector>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"

namespace argmine::report {

// What a report shows of one text: either tree, or both.
struct ShownText {
  std::optional<ArgumentTree> argument;
  std::optional<DiscourseTree> discourse;

  const std::string& id() const { return argument ? argument->id : discourse->id; }
};

// The units that an index lists for an essay.
struct EssaySummary {
  explicit EssaySummary(const ArgumentTree& tree);

  std::size_t thesis = 0;
  std::vector<std::size_t> reasons;     // they support the thesis directly
  std::vector<std::size_t> objections;  // they attack something on the writer's side
};

}  // namespace argmine::report
