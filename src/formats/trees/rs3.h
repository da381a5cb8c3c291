#pragma once

#include <string>

#include "argmine/discourse_tree.h"

// The formats of RST tools: rs3 (rstWeb, RSTTool), rs4 (rs3 with signals), and the dependency table rsd.
namespace argmine::formats {

// Reads rs3 or rs4. Relations keep their names. A multinuclear node becomes a chain to the right, a nucleus
// takes its satellites from the nearest outwards, those after it first, and unconnected trees join as
// "joint".
DiscourseTree parse_rs3(std::string xml);

std::string to_rs3(const DiscourseTree& tree);
std::string to_rsd(const DiscourseTree& tree);

}  // namespace argmine::formats
