#pragma once

#include <torch/torch.h>

#include <span>

#include "learning/layers.h"
#include "learning/recipe.h"
#include "reviews/span_grid/features.h"
#include "reviews/span_grid/mismatch.h"
#include "support/random.h"

namespace argmine::reviews {

// The span grid: sentences read in order, a grid of sentence pairs, and scores for whole spans and for the
// links between them. docs/pair-model.md walks through it.
class SpanGrid : public torch::nn::Module {
 public:
  SpanGrid(const learning::Recipe& recipe, const FeatureReader& reader, Random random);

  // What the heads read.
  struct State {
    torch::Tensor context;    // sentences x width, before they have seen the grid
    torch::Tensor sentences;  // sentences x width
    torch::Tensor grid;       // review x rebuttal x channels; undefined with no rebuttal
  };

  // With `random`, dropout is on.
  State read(const Features& features, Random* random) const;

  // sentences x lengths, for the semi-Markov CRF. A span that leaves its side, or has nothing
  // `substantial` in it, gets minus infinity.
  torch::Tensor span_scores(const State& state, const Features& features) const;
  // points x replies
  torch::Tensor link_logits(const State& state, std::span<const Range> points,
                            std::span<const Range> replies) const;
  // One for each point.
  torch::Tensor answered_logits(const State& state, std::span<const Range> points) const;
  // One for each Mismatch. Undefined for a network that has not learned them, or with no rebuttal.
  torch::Tensor mismatch_logits(const State& state) const;
  // Side tasks: whether each cell lies in a pair, and what each sentence does.
  torch::Tensor cell_logits(const State& state) const { return (*cell_)(state.grid).squeeze(2); }
  torch::Tensor kind_logits(const State& state) const { return (*kind_)(state.context); }

 private:
  using Layer = std::shared_ptr<learning::Dense>;

  struct GridBlock {
    Layer taps;
    Layer rows;
    Layer columns;
    std::int64_t dilation;
  };

  torch::Tensor embed(const Features& features, Random* random) const;
  torch::Tensor fill_grid(const Features& features, const torch::Tensor& context) const;

  std::int64_t longest_;
  double dropout_;
  double word_dropout_;
  double vector_dropout_;
  torch::Tensor words_;
  torch::Tensor lengths_;
  Layer input_, vectors_, vectors_up_, cells_, cell_rows_, cell_columns_, pooled_, span_parts_, span_,
      link_hidden_, link_, answered_hidden_, answered_, cell_, kind_, mismatch_hidden_, mismatch_;
  std::vector<GridBlock> blocks_;
  std::shared_ptr<learning::BiLstm> before_grid_, after_grid_;
};

}  // namespace argmine::reviews
