#pragma once

#include <vector>

#include "learning/job.h"
#include "trees/dbap/example.h"

namespace argmine::trees::dbap {

// The job's data in the one language that it trains and tests on: the job's, or else the recipe's for the
// Microtexts. With `data.only_paraphrases`, the paraphrases take the place of their originals.
Corpus read_job_corpus(const learning::Job& job);

// The samples with their units, discourse arcs and gold arcs, yet to be encoded. They must outlive the
// examples.
std::vector<Example> examples_of(const std::vector<Sample>& samples, const learning::Job& job);

}  // namespace argmine::trees::dbap
