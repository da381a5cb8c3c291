#pragma once

#include <string>

#include "argmine/thread.h"
#include "report/terminal.h"

namespace argmine::report {

// A summary, the split that was made, what still needs an answer, and then each point with its replies.
// Reviews with no replies come out as a checklist. The thread's notices are left to the caller.
std::string thread_text(const Thread& thread, const Terminal& terminal);

}  // namespace argmine::report
