#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "argmine/pairs.h"
#include "reviews/labels/scheme.h"
#include "reviews/outline/quotations.h"
#include "reviews/outline/range.h"

namespace argmine::reviews {

// A result, with what was read on the way to it.
struct Analysis {
  ArgumentPairs document;
  std::array<Outline, 2> outlines;
  std::vector<Role> roles;                    // of the rebuttal's sentences
  std::array<std::vector<float>, 2> vectors;  // sentences x the encoder's width; empty without one
  labels::Prediction labels;                  // empty without a label model
  std::string notice;                         // for people, or empty

  // The unit vector of some sentences together; empty without an encoder.
  std::vector<float> vector_of(std::size_t side, Range range) const;
};

// Puts the labels to use: each point's kind, aspect and open requests, each reply's action, and the
// references to other replies. It changes no argument's bounds or status, and no pair.
void describe(Analysis& analysis);

// Adds a point, with no reply, for each paragraph's requests that lie in no point. A checklist must be whole.
void add_missed_points(Analysis& analysis);

}  // namespace argmine::reviews
