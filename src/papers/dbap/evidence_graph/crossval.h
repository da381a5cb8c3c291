#pragma once

#include "learning/job.h"
#include "support/json.h"

namespace argmine::trees::evidence_graph {

// The baseline's scores on gold units, as CrossValidation gives them.
Json crossval(const learning::Job& job);

}  // namespace argmine::trees::evidence_graph
