#pragma once

#include <cstdint>
#include <vector>

#include "encoder/fast/matrix.h"

namespace argmine::encoder {

// The float32 loops, for one instruction set. Each treats every row alike, wherever it stands, which is
// why a text's result does not depend on its neighbours in a batch.
struct FloatKernels {
  const char* name;
  // A right operand is cut into panels of this many columns, each stored as depth x panel_columns.
  int panel_columns;

  // Make the panels from depth x columns, or from columns x depth. The last panel is filled out with values
  // of no meaning, for which `pack` reads past the end of each row.
  void (*pack)(Rows in, int depth, int columns, float* panels);
  void (*pack_transposed)(Rows in, int depth, int columns, float* panels);
  // `tile_rows` rows of `left`, times the panels from `first_panel` up to `end_panel`, into the same columns
  // of `out`.
  void (*multiply)(Rows left, const float* panels, int depth, int first_panel, int end_panel, Rows out);
  // Replaces scores by exp(sharpness x (score - largest)), and returns the sum. The row must be padded.
  float (*exponentiate)(float* scores, int count, float sharpness);
  // out = factor x values, for exactly `count` of them.
  void (*scale)(const float* values, int count, float factor, float* out);
  // The exact GELU, to within rounding. `count` is a multiple of `block_columns`.
  void (*gelu)(float* values, int count);
  // row = layer norm of (row + addend). All four arrays are padded with zeros.
  void (*add_and_normalise)(float* row, const float* addend, const float* gain, const float* bias, int width,
                            float epsilon);

  // The 16-bit side of these need not be aligned.
  void (*from_float16)(const char* bytes, std::size_t count, float* out);
  void (*from_bfloat16)(const char* bytes, std::size_t count, float* out);
  void (*to_float16)(const float* values, std::size_t count, char* out);
  void (*to_bfloat16)(const float* values, std::size_t count, char* out);
};

// Every set that this CPU can run, the fastest first.
const std::vector<FloatKernels>& all_float_kernels();
inline const FloatKernels& float_kernels() { return all_float_kernels().front(); }

}  // namespace argmine::encoder
