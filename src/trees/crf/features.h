#pragma once

#include <array>
#include <vector>

#include "learning/projection.h"
#include "trees/crf/evidence.h"
#include "trees/crf/linear.h"

namespace argmine::trees {

using Projections = std::array<learning::Projection, source_count>;

// Some of a text's units, in order, that get a tree of their own: a paragraph, or the paragraphs' claims.
using Piece = std::vector<std::size_t>;

// An arc's dense features: shared stems, and the cosine of meanings. A unit in a piece has the means of both.
constexpr std::size_t likeness_features = 2;
// How many dense features FeatureMaker gives a unit in a piece.
std::size_t dense_unit_features(const Projections& projections);

// Turns a text's evidence into features. The evidence must outlive it.
class FeatureMaker {
 public:
  FeatureMaker(const Evidence& evidence, const Projections& projections, const learning::Recipe& recipe);

  // What a unit says, without the clues to where it stands: any text has a first sentence, claim or not.
  Features of_wording(std::size_t unit) const;
  // That, and how it hangs together with its neighbours.
  Features of_unit(std::size_t unit) const;
  // `at`, `from` and `to` are places in the piece.
  Features of_unit_in(const Piece& piece, std::size_t at) const;
  Features of_arc(const Piece& piece, std::size_t from, std::size_t to) const;

 private:
  std::span<const float> vector_of(std::size_t source, std::size_t unit) const;

  const Evidence& evidence_;
  std::array<std::vector<float>, source_count> vectors_;
  std::array<float, source_count> scales_{};
  float centring_;
};

}  // namespace argmine::trees
