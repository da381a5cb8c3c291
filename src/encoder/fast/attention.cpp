#include "encoder/fast/attention.h"

#include <algorithm>

#include "encoder/fast/float_kernels.h"

namespace argmine::encoder {
namespace {

float* room_for_panels(AlignedVector<float>& buffer, int depth, int columns) {
  return room_for(buffer, static_cast<std::size_t>(round_up(columns, float_kernels().panel_columns)) * depth);
}

// As a right operand whose columns are the rows of `in`.
const float* pack_transposed(Rows in, int rows, int depth, AlignedVector<float>& buffer) {
  float_kernels().pack_transposed(in, depth, rows, room_for_panels(buffer, depth, rows));
  return buffer.data();
}

const float* pack(Rows in, int depth, int columns, AlignedVector<float>& buffer) {
  float_kernels().pack(in, depth, columns, room_for_panels(buffer, depth, columns));
  return buffer.data();
}

// The odd cache line in the stride keeps a column from falling into one set of the cache.
Rows scratch_rows(AlignedVector<float>& buffer, int rows, int columns) {
  const int stride = padded(columns) + 16;
  return {room_for(buffer, static_cast<std::size_t>(round_up(rows, tile_rows)) * stride), stride};
}

// A tile of `left` times the columns from `first` to `last`, and their neighbours in the same panels.
void multiply(Rows left, const float* panels, int depth, int first, int last, Rows out) {
  const FloatKernels& kernels = float_kernels();
  kernels.multiply(left, panels, depth, first / kernels.panel_columns, last / kernels.panel_columns + 1, out);
}

}  // namespace

Attention::Attention(const Architecture& architecture)
    : heads_(architecture.heads),
      head_width_(architecture.head_width()),
      max_tokens_(architecture.max_tokens + tile_rows),
      table_rows_(2 * architecture.relative_span),
      scale_(architecture.score_scale()) {
  for (int distance = 1 - max_tokens_; distance < max_tokens_ && table_rows_ > 0; ++distance) {
    relative_rows_.push_back(architecture.relative_row(distance));
  }
}

std::size_t Attention::relative_size() const {
  return static_cast<std::size_t>(round_up(table_rows_, float_kernels().panel_columns)) * head_width_;
}

PreparedBytes Attention::pack_relative(Rows queries, Rows keys) const {
  PreparedBytes packed = zeroed_bytes(2 * heads_ * relative_size() * sizeof(float));
  auto* panels = reinterpret_cast<float*>(const_cast<char*>(packed.bytes.data()));
  for (int head = 0; head < heads_; ++head) {
    for (const Rows rows : {queries, keys}) {
      float_kernels().pack_transposed(rows.from(0, head * head_width_), head_width_, table_rows_, panels);
      panels += relative_size();
    }
  }
  return packed;
}

// DeBERTa's position-to-content term: each key against the rows of the table that some query will ask for.
Rows Attention::score_keys_against_positions(int head, int tokens, Rows keys) const {
  thread_local AlignedVector<float> buffer;
  const Rows scores = scratch_rows(buffer, tokens, table_rows_);
  for (int first = 0; first < tokens; first += tile_rows) {
    multiply(keys.from(first), relative_panels(head, false), head_width_,
             *relative_row(0, first + tile_rows - 1), *relative_row(tokens - 1, first), scores.from(first));
  }
  return scores;
}

// Adds that term, and the content-to-position one, for the tile of queries that starts at `first`.
void Attention::add_relative_scores(int head, int tokens, int first, Rows queries, Rows key_scores,
                                    Rows scores) const {
  thread_local AlignedVector<float> buffer;
  const Rows query_scores = scratch_rows(buffer, tile_rows, table_rows_);
  multiply(queries.from(first), relative_panels(head, true), head_width_, *relative_row(first, tokens - 1),
           *relative_row(first + tile_rows - 1, 0), query_scores);
  for (int key = 0; key < tokens; ++key) {
    const int* rows = relative_row(first, key);
    const float* for_key = key_scores[key];
#pragma GCC unroll 6
    for (int i = 0; i < tile_rows; ++i) scores[i][key] += query_scores[i][rows[i]] + for_key[rows[i]];
  }
}

void Attention::attend(int head, int tokens, Span asked, Rows queries, Rows keys, Rows values,
                       Rows out) const {
  thread_local AlignedVector<float> key_buffer, value_buffer, score_buffer, mixed_buffer;
  const int column = head * head_width_;
  queries = queries.from(0, column);
  keys = keys.from(0, column);
  const float* packed_keys = pack_transposed(keys, tokens, head_width_, key_buffer);
  const float* packed_values = pack(values.from(0, column), tokens, head_width_, value_buffer);
  const Rows key_scores = table_rows_ > 0 ? score_keys_against_positions(head, tokens, keys) : Rows{};
  const Rows scores = scratch_rows(score_buffer, tile_rows, tokens);
  const Rows mixed = scratch_rows(mixed_buffer, tile_rows, head_width_);
  const auto exponentiate = float_kernels().exponentiate;

  const auto end = static_cast<int>(asked.end);
  for (auto first = static_cast<int>(asked.start); first < end; first += tile_rows) {
    const int count = std::min(tile_rows, end - first);
    multiply(queries.from(first), packed_keys, head_width_, 0, tokens - 1, scores);
    if (table_rows_ > 0) add_relative_scores(head, tokens, first, queries, key_scores, scores);
    float shares[tile_rows];
    for (int i = 0; i < count; ++i) shares[i] = 1 / exponentiate(scores[i], tokens, scale_);
    multiply(scores, packed_values, tokens, 0, head_width_ - 1, mixed);
    for (int i = 0; i < count; ++i)
      float_kernels().scale(mixed[i], head_width_, shares[i], out[first + i] + column);
  }
}

}  // namespace argmine::encoder
