#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "argmine/pairs.h"
#include "reviews/labels/scheme.h"
#include "reviews/outline/quotations.h"
#include "reviews/outline/range.h"
#include "reviews/outline/token_states.h"

namespace argmine::reviews {

// A result, with what was read on the way to it.
struct Analysis {
  ArgumentPairs document;
  std::array<Outline, 2> outlines;
  std::vector<Role> roles;     // of the rebuttal's sentences
  std::vector<float> vectors;  // the review's sentences x the encoder's width; empty without one
  labels::Prediction labels;   // empty without a label model
  std::string notice;          // for people, or empty

  void keep_vectors(const TokenStates& tokens);
  // The unit vector of some of the review's sentences together; empty without an encoder.
  std::vector<float> vector_of(Range range) const;
};

// Puts the labels to use: each point's kind, aspect and outcome, each reply's action, and the
// references to other replies. It changes no argument's bounds or status, and no pair.
void describe(Analysis& analysis);

// The review's numbered items that ask or criticise, with a probability above `least`. None may go missing.
std::vector<Range> numbered_requests(const Analysis& analysis, double least);

// Adds a point, with no reply, for each paragraph's requests that lie in no point. A checklist must be whole.
void add_missed_points(Analysis& analysis);

}  // namespace argmine::reviews
