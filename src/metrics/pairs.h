#pragma once

#include <array>
#include "argmine/pairs.h"
#include "metrics/counts.h"
#include "support/json.h"

namespace argmine::metrics {

// Micro-averaged scores of predicted pairs; docs/results.md defines each. Where a prediction has the gold
// document's sentences, spans are measured in sentences, and otherwise in letters and digits.
class PairScores {
 public:
  // The two must hold the same text, though its spaces and line breaks may differ. A gold point counts as
  // answered if it is in a pair.
  void add(const ArgumentPairs& gold, const ArgumentPairs& predicted);

  // Percentages under lower-case keys, and a few counts.
  Json to_json() const;

  Counts arguments() const;
  const Counts& pairs() const { return pairs_; }

 private:
  std::size_t documents_ = 0;
  Counts points_;
  Counts replies_;
  Counts pairs_;
  Counts loose_;
  Counts loose_in_letters_;
  Counts flagged_;  // `correct` of `predicted` touch no answered point
  Counts found_;    // `correct` of `gold` unanswered points are touched by a flagged one
  Counts called_answered_;
  std::size_t unsure_ = 0;
  double squared_error_ = 0;
  std::size_t mismatched_ = 0;
  // The points whose `answered` lies in one fifth of the scale.
  struct Fifth {
    std::size_t points = 0;
    std::size_t answered = 0;
    double expected = 0;
  };
  std::array<Fifth, 5> fifths_;
};

// Whether each predicted point shares any text with an answered gold point.
std::vector<bool> touch_answered(const ArgumentPairs& gold, const ArgumentPairs& predicted);

}  // namespace argmine::metrics
