#pragma once

#include <memory>
#include <span>
#include <vector>

#include "encoder/checkpoint.h"
#include "encoder/fast/attention.h"
#include "encoder/fast/linear.h"

namespace argmine::encoder {

class LayerNorm {
 public:
  LayerNorm(const StoredAffine& stored, const Architecture& architecture);

  // states = norm(states + addend)
  void add_and_apply(Rows states, Rows addend, int rows) const;

 private:
  int width_;
  float epsilon_;
  AlignedVector<float> gain_;
  AlignedVector<float> bias_;
};

// Sequences end to end, and the matrices that a layer works in.
struct Batch {
  Batch(std::vector<int> sequence_starts, int width)
      : starts(std::move(sequence_starts)),
        states(rows(), width),
        projections(rows(), 3 * padded(width)),
        context(rows(), width) {}

  int rows() const { return starts.back(); }

  std::vector<int> starts;  // each sequence's first row, then the end of the last
  Matrix states;
  Matrix projections;  // queries, keys and values, side by side
  Matrix context;
};

// How widely a layer's attention scores spread, judged by its weights and by the norm that feeds it. Their
// rounding errors grow with this, and the softmax takes the exponential of those.
float score_spread(const StoredLayer& layer, const StoredAffine& input_norm,
                   const Architecture& architecture);

// One layer of the fast path.
class Layer {
 public:
  // `relative` is DeBERTa's table of positions, normalised.
  Layer(const StoredLayer& stored, const StoredAffine& input_norm, const Architecture& architecture,
        Precision precision, Rows relative);

  // Replaces the batch's states by the next ones. With `kept`, a stretch of each sequence, only those tokens
  // get a next state, and they end up side by side in the first rows; no layer can follow that.
  void apply(Batch& batch, int threads, std::span<const Span> kept = {}) const;

 private:
  int heads_;
  int stride_;
  std::unique_ptr<TokenMap> project_, mix_, feed_forward_;
  Attention attention_;
  LayerNorm attention_norm_, output_norm_;
};

}  // namespace argmine::encoder
