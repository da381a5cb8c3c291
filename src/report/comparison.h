#pragma once

#include <string>

#include "support/json.h"

namespace argmine::report {

// What `argmine compare` found, as a table. * marks p < 0.05, and ** p < 0.005.
std::string comparison_table(const Json& comparison);

}  // namespace argmine::report
