#pragma once

#include <string>

#include "argmine/pairs.h"
#include "report/terminal.h"

namespace argmine::report {

// A summary line, each point with its replies, and last a list of the points that still need an answer.
std::string pairs_text(const ArgumentPairs& document, const Terminal& terminal);

}  // namespace argmine::report
