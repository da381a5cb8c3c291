#pragma once

#include <optional>
#include <string>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"

namespace argmine::report {

// What a report shows of one text: either tree, or both.
struct ShownText {
  std::optional<ArgumentTree> argument;
  std::optional<DiscourseTree> discourse;

  const std::string& id() const { return argument ? argument->id : discourse->id; }
};

}  // namespace argmine::report
