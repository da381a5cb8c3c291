#pragma once

#include "learning/job.h"

namespace argmine::reviews::pigeon {

// Distils the exact probe into the fast one. Writes the model's folder, and returns its dev scores.
Json train_probe(const learning::Job& job);

}  // namespace argmine::reviews::pigeon
