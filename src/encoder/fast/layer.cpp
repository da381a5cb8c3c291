#include "encoder/fast/layer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "encoder/fast/float_kernels.h"
#include "support/mapping.h"
#include "support/parallel.h"

namespace argmine::encoder {
namespace {

// Past this spread, queries, keys and values stay in float32. Pretrained layers are well below it.
// Fine-tuning can take one far above, as it did mDeBERTa's last, and int8 then costs that layer's output 2%
// of its cosine.
constexpr float widest_safe_spread = 8;

// Of every sixteenth row, which is enough for an estimate.
float mean_square(const StoredMatrix& matrix) {
  std::vector<float> row(matrix.columns());
  float sum = 0, count = 0;
  for (int i = 0; i < matrix.rows(); i += 16) {
    matrix.read_row(i, row.data());
    for (const float value : row) sum += value * value;
    count += static_cast<float>(row.size());
  }
  return sum / count;
}

std::unique_ptr<TokenMap> make_linear(const std::vector<StoredAffine>& maps, Precision precision) {
  return precision == Precision::int8 ? make_int8_linear(maps) : make_float_linear(maps, precision);
}

// Calls work(first, count) for groups of rows, made smaller where that gives every thread the same share.
template <typename Work>
void for_each_group(int rows, int threads, const Work& work) {
  const int groups = round_up(divide_up(rows, group_rows), threads);
  const int size = threads == 1 ? group_rows : round_up(divide_up(rows, groups), tile_rows);
  parallel_for(divide_up(rows, size), threads, [&](std::size_t group) {
    const int first = static_cast<int>(group) * size;
    work(first, std::min(size, rows - first));
  });
}

// Moves the kept tokens' states and contexts to the front, and returns how many they are.
int gather(Batch& batch, std::span<const Span> kept) {
  int to = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    for (std::size_t token = kept[i].start; token < kept[i].end; ++token, ++to) {
      const int from = batch.starts[i] + static_cast<int>(token);
      if (from == to) continue;
      for (const Rows rows : {batch.states.rows(), batch.context.rows()})
        std::copy_n(rows[from], rows.stride, rows[to]);
    }
  }
  return to;
}

}  // namespace

LayerNorm::LayerNorm(const StoredAffine& stored, const Architecture& architecture)
    : width_(architecture.width),
      epsilon_(architecture.norm_epsilon),
      gain_(padded(width_)),
      bias_(padded(width_)) {
  stored.weight.read_row(0, gain_.data());
  stored.bias.read_row(0, bias_.data());
}

void LayerNorm::add_and_apply(Rows states, Rows addend, int rows) const {
  for (int row = 0; row < rows; ++row) {
    float_kernels().add_and_normalise(states[row], addend[row], gain_.data(), bias_.data(), width_, epsilon_);
  }
}

// The standard deviation of a score, if the input's dimensions were independent.
float score_spread(const StoredLayer& layer, const StoredAffine& input_norm,
                   const Architecture& architecture) {
  const float input = mean_square(input_norm.weight) * static_cast<float>(architecture.width);
  const float products = mean_square(layer.query.weight) * mean_square(layer.key.weight) *
                         static_cast<float>(architecture.head_width());
  return input * std::sqrt(products) * architecture.score_scale();
}

Layer::Layer(const StoredLayer& stored, const StoredAffine& input_norm, const Architecture& architecture,
             Precision precision, Rows relative)
    : heads_(architecture.heads),
      stride_(padded(architecture.width)),
      project_(make_linear({stored.query, stored.key, stored.value},
                           score_spread(stored, input_norm, architecture) > widest_safe_spread
                               ? Precision::float32
                               : precision)),
      mix_(make_linear({stored.mix}, precision)),
      feed_forward_(precision == Precision::int8
                        ? make_int8_feed_forward(stored.up, stored.down)
                        : make_float_feed_forward(stored.up, stored.down, precision)),
      attention_(architecture),
      attention_norm_(stored.attention_norm, architecture),
      output_norm_(stored.output_norm, architecture) {
  const int rows = 2 * architecture.relative_span;
  if (rows == 0) return;
  const auto project = [&] {
    Matrix projections(rows, 3 * stride_);
    for_each_group(rows, 1, [&](int first, int count) {
      project_->apply(relative.from(first), count, projections.rows().from(first));
    });
    return attention_.pack_relative(projections.rows(), projections.rows().from(0, stride_));
  };
  constexpr int few_rows = 64;
  std::string key;
  if (rows > few_rows && precision == Precision::int8) {
    const std::string_view table(reinterpret_cast<const char*>(relative.data),
                                 rows * relative.stride * sizeof(float));
    key = fmt::format("relative {} {} {}", float_kernels().name, heads_, quick_hash(table));
    for (const StoredAffine& map : {stored.query, stored.key})
      key += " " + map.weight.identity() + map.bias.identity();
  }
  attention_.set_relative(prepare_once(key, project));
}

void Layer::apply(Batch& batch, int threads, std::span<const Span> kept) const {
  const Rows states = batch.states.rows(), projections = batch.projections.rows(),
             context = batch.context.rows();
  for_each_group(batch.rows(), threads, [&](int first, int count) {
    project_->apply(states.from(first), count, projections.from(first));
  });
  parallel_for((batch.starts.size() - 1) * heads_, threads, [&](std::size_t item) {
    const int first = batch.starts[item / heads_], end = batch.starts[item / heads_ + 1];
    const Span asked = kept.empty() ? Span{0, static_cast<std::size_t>(end - first)} : kept[item / heads_];
    attention_.attend(static_cast<int>(item % heads_), end - first, asked, projections.from(first),
                      projections.from(first, stride_), projections.from(first, 2 * stride_),
                      context.from(first));
  });
  const int rows = kept.empty() ? batch.rows() : gather(batch, kept);
  if (rows == 0) return;
  for_each_group(rows, threads, [&](int first, int count) {
    thread_local AlignedVector<float> buffer;
    const Rows update{room_for(buffer, group_rows * stride_), stride_};
    mix_->apply(context.from(first), count, update);
    attention_norm_.add_and_apply(states.from(first), update, count);
    feed_forward_->apply(states.from(first), count, update);
    output_norm_.add_and_apply(states.from(first), update, count);
  });
}

}  // namespace argmine::encoder
