#pragma once

#include <vector>

#include "learning/job.h"
#include "papers/dbap/example.h"

namespace argmine::trees::dbap {

// The data for the papers' models, whose recipes have `data.only_paraphrases`: with it, the paraphrases take
// the place of their originals.
Corpus read_paper_corpus(const learning::Job& job);

// The samples with their units, discourse arcs and gold arcs, yet to be encoded. They must outlive the
// examples.
std::vector<Example> examples_of(const std::vector<Sample>& samples, const learning::Job& job);

}  // namespace argmine::trees::dbap
