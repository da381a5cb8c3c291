#pragma once

#include <vector>

#include "argmine/thread.h"
#include "report/shown_text.h"
#include "support/json.h"

namespace argmine::server {

// The view, and a file in every format that can hold the results.
Json view_and_files(const std::vector<Thread>& threads);
Json view_and_files(const std::vector<report::ShownText>& texts);

}  // namespace argmine::server
