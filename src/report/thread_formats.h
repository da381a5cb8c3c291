#pragma once

#include <string>
#include <vector>

#include "argmine/thread.h"
#include "report/format.h"

namespace argmine::report {

using ThreadFormat = Format<Thread>;

const std::vector<ThreadFormat>& thread_formats();
// An unknown name is bad input.
const ThreadFormat& thread_format(const std::string& name);

}  // namespace argmine::report
