#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "encoder/fast/matrix.h"
#include "encoder/prepared.h"

// Matrix products in int8. Weights have a scale for each output channel. Activations have one for each
// token and block of 64 inputs, so that an outlier coarsens only its own block.
//
// Without VNNI, x86 multiplies bytes into 16-bit sums, and the usual kernel widens those after every
// instruction, which takes as long as the multiplying. Ours widens once a block. A 16-bit lane then adds up
// 32 products (inputs 0 and 1 of every four, or 2 and 3), and the scales are chosen so that this is exact:
//  - Both operands' 32 values have a Euclidean norm of at most 181, so by Cauchy-Schwarz their dot product
//    is at most 181 x 181 < 2^15. Partial sums may wrap round; only the final one matters.
//  - Activations are stored plus 128, as the instruction wants them unsigned. A pair of weights sums to at
//    most 128 in size, so the instruction's own sum of two products cannot saturate: 255 x 128 < 2^15.
// VNNI needs neither bound but uses the same numbers, so that accuracy is the same on every CPU.
namespace argmine::encoder {

// `tile_rows` tokens by `block_columns` inputs.
struct ActivationBlock {
  std::uint8_t values[tile_rows][block_columns];
  float scales[tile_rows];
};

// A matrix of them, tile by tile.
struct QuantisedRows {
  ActivationBlock* data = nullptr;
  int blocks = 0;  // in a row
  int tiles = 0;
};

// Panels of output channels. For each block of inputs, a panel holds 16 steps of four inputs a channel,
// after one step's room for the sums' starting values, which cancel the activations' 128.
struct QuantisedWeights {
  // All zeros, for `pack` to fill.
  QuantisedWeights(int outputs, int inputs);
  // From the `bytes` of some of the same shape.
  QuantisedWeights(int outputs, int inputs, PreparedBytes bytes);

  int blocks;
  PreparedBytes bytes;  // the three below
  std::span<float> scales;
  std::span<float> bias;
  std::span<std::int8_t> values;
};

struct Int8Kernels {
  std::string name;
  int panel_columns;

  // Quantises the `panel_columns` channels from `first` on, whose padded weights are the rows of `channels`.
  void (*pack)(Rows channels, int first, QuantisedWeights& out);
  // Quantises `count` blocks from the start of each row into `out`, from its block `first` on.
  void (*quantise)(Rows in, int first, int count, QuantisedRows out);
  // Writes `count` channels from `first` on, bias added, to the start of each row of `out`.
  void (*multiply)(QuantisedRows in, const QuantisedWeights& weights, int first, int count, Rows out);
};

// Every set that this CPU can run, the fastest first. The last is the VNNI kernel with its one
// instruction emulated, which lets any machine test it.
const std::vector<Int8Kernels>& all_int8_kernels();

}  // namespace argmine::encoder
