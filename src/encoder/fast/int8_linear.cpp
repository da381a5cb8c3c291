#include <fmt/format.h>

#include <algorithm>

#include "encoder/fast/float_kernels.h"
#include "encoder/fast/int8_kernels.h"
#include "encoder/fast/linear.h"

namespace argmine::encoder {
namespace {

const Int8Kernels& kernels() { return all_int8_kernels().front(); }

PreparedBytes pack_weights(const StoredAffine& stored) {
  const StoredMatrix& weight = stored.weight;
  const int panel = kernels().panel_columns;
  QuantisedWeights weights(weight.rows(), weight.columns());
  Matrix channels(panel, weight.columns());
  for (int first = 0; first < weight.rows(); first += panel) {
    for (int i = 0; i < panel; ++i) {
      if (first + i < weight.rows()) {
        weight.read_row(first + i, channels.rows()[i]);
      } else {
        std::fill_n(channels.rows()[i], weight.columns(), 0.0F);
      }
    }
    kernels().pack(channels.rows(), first, weights);
  }
  stored.bias.read_row(0, weights.bias.data());
  weight.release();
  return weights.bytes;
}

QuantisedWeights quantise_weights(const StoredAffine& stored) {
  constexpr int few_weights = 100'000;  // They are quantised sooner than a file is opened.
  const int outputs = stored.weight.rows(), inputs = stored.weight.columns();
  const std::string key =
      outputs * inputs < few_weights
          ? ""
          : fmt::format("int8 {} {} {}", kernels().name, stored.weight.identity(), stored.bias.identity());
  return {outputs, inputs, prepare_once(key, [&] { return pack_weights(stored); })};
}

int outputs(const QuantisedWeights& weights) { return static_cast<int>(weights.bias.size()); }

QuantisedRows room_for_input(AlignedVector<ActivationBlock>& buffer, int rows,
                             const QuantisedWeights& weights) {
  const int tiles = divide_up(rows, tile_rows);
  return {room_for(buffer, static_cast<std::size_t>(tiles) * weights.blocks), weights.blocks, tiles};
}

// Good until this thread's next call.
QuantisedRows quantise_input(Rows in, int rows, const QuantisedWeights& weights) {
  thread_local AlignedVector<ActivationBlock> buffer;
  const QuantisedRows quantised = room_for_input(buffer, rows, weights);
  kernels().quantise(in, 0, weights.blocks, quantised);
  return quantised;
}

class Int8Linear final : public TokenMap {
 public:
  explicit Int8Linear(const std::vector<StoredAffine>& maps) {
    for (const StoredAffine& stored : maps) maps_.push_back(quantise_weights(stored));
  }

  void apply(Rows in, int rows, Rows out) const override {
    const QuantisedRows input = quantise_input(in, rows, maps_.front());
    for (const QuantisedWeights& weights : maps_) {
      kernels().multiply(input, weights, 0, outputs(weights), out);
      out = out.from(0, outputs(weights));
    }
  }

 private:
  std::vector<QuantisedWeights> maps_;
};

// The wide inner state never exists in float32: each block of it is computed, activated and quantised
// while it is still in the cache.
class Int8FeedForward final : public TokenMap {
 public:
  Int8FeedForward(const StoredAffine& up, const StoredAffine& down)
      : up_(quantise_weights(up)), down_(quantise_weights(down)) {}

  void apply(Rows in, int rows, Rows out) const override {
    thread_local AlignedVector<ActivationBlock> inner_buffer;
    thread_local AlignedVector<float> strip_buffer(group_rows * block_columns);
    const QuantisedRows input = quantise_input(in, rows, up_);
    const QuantisedRows inner = room_for_input(inner_buffer, rows, down_);
    const Rows strip{strip_buffer.data(), block_columns};
    for (int block = 0; block < inner.blocks; ++block) {
      kernels().multiply(input, up_, block * block_columns, block_columns, strip);
      float_kernels().gelu(strip.data, inner.tiles * tile_rows * block_columns);
      kernels().quantise(strip, block, 1, inner);
    }
    kernels().multiply(inner, down_, 0, outputs(down_), out);
  }

 private:
  QuantisedWeights up_;
  QuantisedWeights down_;
};

}  // namespace

std::unique_ptr<TokenMap> make_int8_linear(const std::vector<StoredAffine>& maps) {
  return std::make_unique<Int8Linear>(maps);
}

std::unique_ptr<TokenMap> make_int8_feed_forward(const StoredAffine& up, const StoredAffine& down) {
  return std::make_unique<Int8FeedForward>(up, down);
}

}  // namespace argmine::encoder
