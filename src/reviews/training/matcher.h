#pragma once

#include "learning/job.h"

// The matcher: an encoder whose upper layers are tuned so that a point lies near its reply, and a table of
// words that is distilled from it. Pair models copy what they need of it.
namespace argmine::reviews {

// Writes the matcher's folder, and returns its dev scores.
Json train_matcher(const learning::Job& job);

}  // namespace argmine::reviews
