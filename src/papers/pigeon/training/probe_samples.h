#pragma once

#include <array>

#include "papers/pigeon/probe/exact_probe.h"
#include "reviews/training/corpus.h"

namespace argmine::reviews::pigeon {

// Two sentences, and the exact probe's distances between a few of their words.
struct ProbeSample {
  std::array<std::string, 2> texts;
  std::array<std::vector<std::size_t>, 2> words;  // as indexes into each sentence's content words
  Table distances;
};

// Half of the sentence pairs lie in a point and its reply, a quarter anywhere across the passages, and a
// quarter near each other in one. The exact probe costs a pass for each pair of words, so a sample has two
// by three: a little of many sentences teaches more than all of a few. Related words are rare, so the two
// that are most alike to `likeness` are always among them.
std::vector<ProbeSample> draw_probe_samples(const Records& records, std::size_t count, std::uint64_t seed,
                                            const WordMeasure& likeness, const ExactProbe& exact,
                                            int threads);

}  // namespace argmine::reviews::pigeon
