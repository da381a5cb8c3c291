#pragma once

#include <string>
#include <vector>

#include "report/point_rows.h"

namespace argmine::report {

// The id of a point's element, and the class that colours it. `prefix` keeps threads apart.
std::string point_id(const std::string& prefix, PointPlace place);
std::string tone_of(const PointRow& row);

// One review beside its rebuttal, both whole, with each point linked to its replies.
std::string side_by_side(const Thread& thread, const PointRows& rows, std::size_t review,
                         const std::string& prefix);

}  // namespace argmine::report
