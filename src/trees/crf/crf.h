#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "decoding/argument_chart.h"
#include "trees/crf/features.h"

namespace argmine::trees {

// A piece as the CRF reads it.
struct PieceRows {
  std::vector<Row> units;
  std::vector<Row> arcs;  // units x heads
};

// A log-linear model of whole trees: heads, functions and roles together.
struct Crf {
  static constexpr std::size_t unit_channels = 16;
  static constexpr std::size_t arc_channels = 4;

  struct Case {
    PieceRows rows;
    std::vector<ArgumentUnit> gold;  // with heads that are places in the piece
  };

  // What is known of a piece from outside it.
  struct Guidance {
    std::optional<std::size_t> root;
    // If set, it is added to each arc's score. Minus infinity bars the arc; some tree must remain.
    std::function<double(std::size_t unit, Role role, std::size_t head, Role head_role)> arc;
  };

  std::size_t weight_count() const {
    return unit_space.size() * unit_channels + arc_space.size() * arc_channels;
  }
  PieceRows rows_of(const FeatureMaker& maker, const Piece& piece) const;

  // What training minimises: the cases' loss at some weights, with its gradient added to the second argument.
  // Every wrong head gets `margin` added to its score, so that the right one must win by that much.
  std::function<double(std::span<const float>, std::span<float>)> loss_of(const std::vector<Case>& cases,
                                                                          double margin) const;
  // The tree with the most expected right heads and functions. Heads are places in the piece.
  std::vector<ArgumentUnit> parse(const PieceRows& rows, const Guidance& guidance) const;

  FeatureSpace unit_space;
  FeatureSpace arc_space;
  std::vector<float> weights;  // the units' and then the arcs'
};

}  // namespace argmine::trees
