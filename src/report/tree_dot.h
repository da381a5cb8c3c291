#pragma once

#include <string>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"

namespace argmine::report {

// For Graphviz: an arrow from each unit to its head. A discourse tree is drawn in its dependency form.
std::string tree_dot(const ArgumentTree& tree);
std::string tree_dot(const DiscourseTree& tree);

}  // namespace argmine::report
