#pragma once

#include <vector>

#include "learning/job.h"
#include "trees/dbap/example.h"

namespace argmine::trees::dbap {

// The samples with their units, discourse arcs and gold arcs, yet to be encoded. They must outlive the
// examples.
std::vector<Example> examples_of(const std::vector<Sample>& samples, const learning::Job& job);

}  // namespace argmine::trees::dbap
