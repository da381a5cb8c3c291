#pragma once

#include "argmine/options.h"
#include "argmine/passage.h"
#include "papers/pigeon/probe/view.h"

namespace argmine::reviews::pigeon {

// Probes each sentence of one text against each of another, as PIGEON probes a review against its rebuttal.
// Without an encoder in the options, the exact probe takes the paper's BERT, and the fast one MiniLM.
ProbeView probe_texts(const Passage& first, const Passage& second, bool exact, double sigma,
                      const Options& options);

}  // namespace argmine::reviews::pigeon
