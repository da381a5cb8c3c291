#pragma once

#include <string>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"

namespace argmine::report {

// The central claim as a banner, and the lines of argument in as many columns under it as best fill a slide.
// A Russian text gets Russian captions.
std::string tree_svg(const ArgumentTree& tree);

// The units from top to bottom, with the tree to their left.
std::string tree_svg(const DiscourseTree& tree);

}  // namespace argmine::report
