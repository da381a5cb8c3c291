#pragma once

#include <string>

#include "report/point_rows.h"

namespace argmine::report {

// What a thread's view opens with: a forum's ledger, or else the points that need attention.
std::string ledger_view(const Thread& thread, const PointRows& rows, const std::string& prefix);

}  // namespace argmine::report
