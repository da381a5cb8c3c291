#pragma once

#include <string>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "report/terminal.h"

namespace argmine::report {

// An indented tree for the terminal.
std::string tree_text(const ArgumentTree& tree, const Terminal& terminal);
std::string tree_text(const DiscourseTree& tree, const Terminal& terminal);

}  // namespace argmine::report
