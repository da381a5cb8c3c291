#pragma once

#include <string>
#include <vector>

#include "encoder/sequence.h"
#include "papers/dbap/arcs.h"
#include "trees/training/corpus.h"

namespace argmine::trees::dbap {

// A text, ready for the biaffine parser.
struct Example {
  std::string text;
  std::vector<DiscourseUnit> units;       // with their discourse arcs, where the model reads those
  std::vector<float> vectors;             // from a frozen encoder: a row for each unit
  std::vector<encoder::Sequence> pieces;  // for a tuned one
  std::vector<std::vector<float>>
      lower;                       // each unit's token states below the tuned layers, if any are frozen
  const Sample* sample = nullptr;  // null outside training and scoring, where `gold` is empty too
  std::vector<Arc> gold;
};

using Examples = std::vector<const Example*>;

}  // namespace argmine::trees::dbap
