#pragma once

#include <string>

#include "argmine/argument_tree.h"
#include "argmine/discourse_tree.h"
#include "argmine/thread.h"

// A row for each point or unit. The `first` document of a file gets the header, after the byte-order mark
// that Excel needs to read UTF-8. Units count from 1, as in every report for people.
namespace argmine::report {

std::string to_csv(const Thread& thread, bool first);
std::string to_csv(const ArgumentTree& tree, bool first);
std::string to_csv(const DiscourseTree& tree, bool first);

}  // namespace argmine::report
