#pragma once

#include <string>

#include "support/json.h"

namespace argmine::report {

// An object of scores for people, a line for each key. A key X_std goes beside X as "± deviation".
// Lists and nested objects are for programs, and are left out.
std::string scores_table(const Json& scores);

}  // namespace argmine::report
