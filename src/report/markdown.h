#pragma once

#include <string>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/thread.h"

namespace argmine::report {

std::string to_markdown(const Thread& thread);
std::string to_markdown(const ArgumentTree& tree);
std::string to_markdown(const DiscourseTree& tree);

}  // namespace argmine::report
