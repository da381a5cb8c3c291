#pragma once

#include <span>

#include "learning/layers.h"
#include "learning/recipe.h"
#include "reviews/span_grid/features.h"
#include "reviews/span_grid/mismatch.h"
#include "support/random.h"

namespace argmine::reviews {

// The span grid: sentences read in order, a grid of sentence pairs, and scores for whole spans and for the
// links between them. docs/pair-model.md walks through it.
class SpanGrid {
 public:
  using Array = arrays::Array;

  SpanGrid(const learning::Recipe& recipe, const FeatureReader& reader, learning::Parameters& parameters);

  // What the heads read.
  struct State {
    arrays::Index review = 0;  // its sentences
    Array context;             // sentences x width, before they have seen the grid
    Array sentences;           // sentences x width
    // With no rebuttal, these two are missing.
    Array grid;    // a row for each cell, review sentence by review sentence
    Array pooled;  // for each sentence, the maxima and means of its cells
  };

  // With `random`, dropout is on.
  State read(const Features& features, Random* random) const;

  // sentences x lengths, for the semi-Markov CRF. A span that leaves its side, or has nothing
  // `substantial` in it, gets minus infinity.
  Array span_scores(const State& state, const Features& features) const;
  // points x replies
  Array link_logits(const State& state, std::span<const Range> points, std::span<const Range> replies) const;
  // A row for each point.
  Array answered_logits(const State& state, std::span<const Range> points) const;
  // A column for each Mismatch. Missing for a network that has not learned them, or with no rebuttal.
  Array mismatch_logits(const State& state) const;
  // Side tasks: whether each cell lies in a pair, and what each sentence does.
  Array cell_logits(const State& state) const { return cell_(state.grid); }
  Array kind_logits(const State& state) const { return kind_(state.context); }

 private:
  struct GridBlock {
    learning::Linear taps, rows, columns;
    arrays::Index dilation;
  };

  Array embed(const Features& features, Random* random) const;
  Array fill_grid(const Features& features, const Array& context) const;

  arrays::Index longest_;
  double dropout_;
  double word_dropout_;
  double vector_dropout_;
  learning::Embeddings words_;
  Array lengths_;
  learning::Linear input_, vectors_, vectors_up_, cells_, cell_rows_, cell_columns_, pooled_, span_parts_,
      span_, link_hidden_, link_, answered_hidden_, answered_, cell_, kind_, mismatch_hidden_, mismatch_;
  std::vector<GridBlock> blocks_;
  learning::Lstm before_grid_, after_grid_;
};

}  // namespace argmine::reviews
