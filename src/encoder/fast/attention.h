#pragma once

#include <vector>

#include "argmine/passage.h"
#include "encoder/architecture.h"
#include "encoder/fast/matrix.h"
#include "encoder/prepared.h"

namespace argmine::encoder {

// One layer's self-attention, in float32.
class Attention {
 public:
  explicit Attention(const Architecture& architecture);

  // For DeBERTa: lays out the table of relative positions, once it is through this layer's query and key
  // projections.
  PreparedBytes pack_relative(Rows queries, Rows keys) const;
  void set_relative(PreparedBytes packed) { relative_ = std::move(packed); }

  // One head of one sequence, for the queries in `asked`, on the calling thread. Up to a tile of queries past
  // the end is read.
  void attend(int head, int tokens, Span asked, Rows queries, Rows keys, Rows values, Rows out) const;

 private:
  // The row of the relative table for a query and a key.
  const int* relative_row(int query, int key) const { return &relative_rows_[max_tokens_ - 1 + query - key]; }
  std::size_t relative_size() const;
  const float* relative_panels(int head, bool keys) const {
    return reinterpret_cast<const float*>(relative_.bytes.data()) +
           (2 * head + (keys ? 1 : 0)) * relative_size();
  }
  Rows score_keys_against_positions(int head, int tokens, Rows keys) const;
  void add_relative_scores(int head, int tokens, int first, Rows queries, Rows key_scores, Rows scores) const;

  int heads_;
  int head_width_;
  int max_tokens_;
  int table_rows_;
  float scale_;
  std::vector<int> relative_rows_;  // by distance, from the most negative
  PreparedBytes relative_;          // for each head, the panels of the queries and then of the keys
};

}  // namespace argmine::encoder
