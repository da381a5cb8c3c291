#include "reviews/span_grid/network.h"

#include <fmt/format.h>

#include "learning/trainer.h"
#include "support/interrupt.h"

namespace argmine::reviews {
namespace {

using learning::dropout;
using torch::Tensor;

constexpr std::int64_t head_width = 32;
// A convolution takes this many cells at a time through its nine products, so that they stay in the cache.
constexpr std::int64_t cells_at_once = 2048;

Tensor view_of(const Table& table) {
  return torch::from_blob(const_cast<float*>(table.values.data()),
                          {static_cast<std::int64_t>(table.rows), static_cast<std::int64_t>(table.columns)});
}

Tensor max_and_mean(const Tensor& grid, std::int64_t along) {
  // `amax` is far faster, but shares the gradient among ties, which would change the training.
  return torch::cat(
      {grid.requires_grad() ? std::get<0>(grid.max(along)) : grid.amax(along), grid.mean(along)}, 1);
}

// A 3x3 convolution as nine matrix products over the padded grid, read as one long row. Every document has
// a shape of its own, and for each new shape libtorch's conv2d generates code, which takes longer than this.
Tensor convolve(const Tensor& grid, const learning::Dense& taps, std::int64_t dilation) {
  const std::int64_t channels = grid.size(2);
  const std::int64_t stride = grid.size(1) + dilation;
  const Tensor padded =
      torch::constant_pad_nd(grid, {0, 0, dilation, 0, dilation, dilation + 2}).view({-1, channels});
  const std::vector<Tensor> weights = taps.weight.t().chunk(9);
  Tensor sum = taps.bias.expand({grid.size(0) * stride, channels}).contiguous();
  const std::int64_t step = sum.requires_grad() ? sum.size(0) : cells_at_once;
  for (std::int64_t first = 0; first < sum.size(0); first += step) {
    check_interrupt();
    Tensor part = step < sum.size(0) ? sum.slice(0, first, first + step) : sum;
    for (std::int64_t tap = 0; tap < 9; ++tap)
      part.addmm_(padded.narrow(0, first + dilation * (tap / 3 * stride + tap % 3), part.size(0)),
                  weights[tap]);
  }
  return sum.view({grid.size(0), stride, channels}).narrow(1, 0, grid.size(1));
}

// Ranges as index tensors, counted from the start of a window that just holds them and the sentence before.
// Products over the window, and not over the whole passage, keep the time in proportion to the grid.
struct Bounds {
  std::int64_t start = 0;
  std::int64_t count = 0;
  Tensor firsts;
  Tensor ends;
  Tensor sizes;

  explicit Bounds(std::span<const Range> ranges) {
    std::vector<std::int64_t> values;
    for (const Range range : ranges)
      values.insert(values.end(),
                    {static_cast<std::int64_t>(range.first), static_cast<std::int64_t>(range.last + 1)});
    if (!values.empty()) {
      start = std::max<std::int64_t>(std::ranges::min(values) - 1, 0);
      count = std::ranges::max(values) - start;
    }
    const Tensor both = torch::tensor(values, torch::kInt64).view({-1, 2}) - start;
    firsts = both.select(1, 0).contiguous();
    ends = both.select(1, 1).contiguous();
    sizes = (ends - firsts).to(torch::kFloat32);
  }

  Tensor window(const Tensor& values, std::int64_t along) const { return values.narrow(along, start, count); }

  // ranges x window: multiplying by it takes each range's mean.
  Tensor averages() const {
    const Tensor positions = torch::arange(count);
    return ((positions >= firsts.unsqueeze(1)) & (positions < ends.unsqueeze(1))) / sizes.unsqueeze(1);
  }
};

// 0 for each span that may be an argument, and minus infinity for the others.
Tensor span_mask(const Features& features, std::int64_t longest) {
  Tensor mask = torch::full({static_cast<std::int64_t>(features.size()), longest}, -INFINITY);
  float* values = mask.data_ptr<float>();
  for (std::size_t first = 0; first < features.size(); ++first) {
    const std::size_t end =
        std::min(first + longest, first < features.review ? features.review : features.size());
    bool substantial = false;
    for (std::size_t last = first; last < end; ++last) {
      substantial = substantial || features.substantial[last];
      if (substantial) values[first * longest + last - first] = 0;
    }
  }
  return mask;
}

}  // namespace

SpanGrid::SpanGrid(const learning::Recipe& recipe, const FeatureReader& reader, Random random)
    : longest_(recipe.integer("network.longest_span", 1, 200)),
      dropout_(recipe.number("network.dropout", 0, 0.95)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.95)),
      vector_dropout_(recipe.number("network.vector_dropout", 0, 0.95)) {
  const std::int64_t width = 2 * (recipe.integer("network.width", 2, 2048) / 2);
  const std::int64_t word_width = recipe.integer("network.word_width", 1, 1024);
  const std::int64_t channels = recipe.integer("network.channels", 1, 256);
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return register_module(name, std::make_shared<learning::Dense>(inputs, outputs, random));
  };
  const auto words = static_cast<std::int64_t>(reader.vocabulary.features.size());
  words_ = register_parameter("words", learning::uniform_weights({words + 1, word_width}, 0.1, random));
  input_ = dense("input", static_cast<std::int64_t>(reader.cue_width() + bag_count * word_width), width);
  if (reader.vector_width() > 0) {
    vectors_ = dense("vectors", static_cast<std::int64_t>(reader.vector_width()),
                     recipe.integer("network.vector_width", 1, 2048));
    vectors_up_ = dense("vectors_up", vectors_->bias.size(0), width);
  }
  before_grid_ = register_module("before_grid", std::make_shared<learning::BiLstm>(width, width / 2, random));

  cells_ = dense("cells", 3 * static_cast<std::int64_t>(reader.cell_width()), channels);
  cell_rows_ = dense("cell_rows", width, channels);
  cell_columns_ = dense("cell_columns", width, channels);
  for (const int dilation : recipe.integers("network.dilations")) {
    const std::string name = fmt::format("block{}_", blocks_.size());
    blocks_.push_back({dense(name + "taps", 9 * channels, channels),
                       dense(name + "rows", 2 * channels, channels),
                       dense(name + "columns", 2 * channels, channels), std::clamp(dilation, 1, 16)});
  }
  pooled_ = dense("pooled", 2 * channels, width);
  after_grid_ = register_module("after_grid", std::make_shared<learning::BiLstm>(width, width / 2, random));

  span_parts_ = dense("span_parts", width, 3 + 2 * head_width);
  lengths_ = register_parameter("lengths", learning::uniform_weights({longest_, head_width}, 0.1, random));
  span_ = dense("span", head_width, 1);
  link_hidden_ = dense("link_hidden", 4 * channels + 2, 2 * head_width);
  link_ = dense("link", 2 * head_width, 1);
  answered_hidden_ = dense("answered_hidden", width + 3 * channels + 1, head_width);
  answered_ = dense("answered", head_width, 1);
  cell_ = dense("cell", channels, 1);
  kind_ = dense("kind", width, formats::sentence_kinds);
  if (recipe.number("loss.mismatch") == 0) return;
  mismatch_hidden_ = dense("mismatch_hidden", 2 * width + 4 * channels, head_width);
  mismatch_ = dense("mismatch", head_width, mismatch_names.size());
}

Tensor SpanGrid::embed(const Features& features, Random* random) const {
  std::vector<Tensor> parts = {view_of(features.cues)};
  for (std::size_t b = 0; b < bag_count; ++b) {
    const std::vector<std::int64_t>& starts = features.bag_starts[b];
    std::vector<float> shares(features.bags[b].size());
    for (std::size_t s = 0; s < starts.size(); ++s) {
      const std::int64_t count = (s + 1 < starts.size() ? starts[s + 1] : std::ssize(shares)) - starts[s];
      std::fill_n(shares.begin() + starts[s], count, 1 / std::sqrt(static_cast<float>(count)));
    }
    parts.push_back(std::get<0>(torch::embedding_bag(
        words_, torch::tensor(features.bags[b], torch::kInt64), torch::tensor(starts, torch::kInt64), false,
        0, false, dropout(torch::tensor(shares, torch::kFloat32), word_dropout_, random))));
  }
  Tensor input = (*input_)(torch::cat(parts, 1));
  if (vectors_)
    input = input + (*vectors_up_)((*vectors_)(dropout(view_of(features.vectors), vector_dropout_, random)));
  return dropout(input.relu(), dropout_, random);
}

Tensor SpanGrid::fill_grid(const Features& features, const Tensor& context) const {
  const auto rows = static_cast<std::int64_t>(features.review);
  const Tensor cells = view_of(features.cells).view({rows, static_cast<std::int64_t>(features.rebuttal), -1});
  // Each channel also enters less its row's and its column's maximum: what counts is being the best match.
  const std::vector<Tensor> weights = cells_->weight.chunk(3, 1);
  const Tensor row_terms =
      (*cell_rows_)(context.slice(0, 0, rows)) - torch::linear(cells.amax(1), weights[1]);
  const Tensor column_terms =
      (*cell_columns_)(context.slice(0, rows)) - torch::linear(cells.amax(0), weights[2]);
  Tensor grid = torch::linear(cells, weights[0] + weights[1] + weights[2], cells_->bias)
                    .add(row_terms.unsqueeze(1))
                    .add_(column_terms)
                    .relu_();
  for (const GridBlock& block : blocks_) {
    check_interrupt();
    const Tensor local = convolve(grid, *block.taps, block.dilation).relu();
    grid = (grid + local)
               .add_((*block.rows)(max_and_mean(local, 1)).unsqueeze(1))
               .add_((*block.columns)(max_and_mean(local, 0)));
  }
  return grid;
}

SpanGrid::State SpanGrid::read(const Features& features, Random* random) const {
  State state;
  const Tensor input = embed(features, random);
  state.context = input + dropout((*before_grid_)(input), dropout_, random);
  Tensor joined = state.context;
  if (features.rebuttal > 0) {
    state.grid = fill_grid(features, state.context);
    joined =
        joined + dropout((*pooled_)(torch::cat({max_and_mean(state.grid, 1), max_and_mean(state.grid, 0)})),
                         dropout_, random);
  }
  state.sentences = joined + dropout((*after_grid_)(joined), dropout_, random);
  return state;
}

Tensor SpanGrid::span_scores(const State& state, const Features& features) const {
  const std::int64_t count = state.sentences.size(0);
  const std::int64_t longest =
      std::min(longest_, static_cast<std::int64_t>(std::max(features.review, features.rebuttal)));
  const Tensor lasts =
      (torch::arange(count).unsqueeze(1) + torch::arange(longest)).clamp_max(count - 1).flatten();
  const auto at_last = [&](const Tensor& values) {
    return values.index_select(0, lasts).view({count, longest, -1});
  };

  const std::vector<Tensor> parts =
      (*span_parts_)(state.sentences).split_with_sizes({1, 1, 1, head_width, head_width}, 1);
  const Tensor& inside = parts[0];
  const Tensor through = inside.cumsum(0);
  const Tensor additive = (parts[1] + inside - through).unsqueeze(1) + at_last(parts[2] + through);
  const Tensor joint =
      (*span_)(at_last(parts[4]).add(parts[3].unsqueeze(1)).add_(lengths_.slice(0, 0, longest)).relu_());
  return (additive + joint).squeeze(2) + span_mask(features, longest);
}

Tensor SpanGrid::link_logits(const State& state, std::span<const Range> points,
                             std::span<const Range> replies) const {
  check_interrupt();
  const Bounds rows(points);
  const Bounds columns(replies);
  const Tensor grid = columns.window(rows.window(state.grid, 0), 1);
  const Tensor bands = rows.averages().mm(grid.flatten(1)).view({std::ssize(points), columns.count, -1});
  const Tensor across = columns.averages();
  const auto everywhere = [&](const Tensor& sizes) {
    return sizes.log().expand({std::ssize(points), std::ssize(replies)}).unsqueeze(2);
  };
  // The block's mean; its first row's and first column's; and the column before it, where a quotation stands.
  const Tensor block = torch::cat(
      {across.matmul(bands), across.matmul(grid.index_select(0, rows.firsts)),
       bands.index_select(1, columns.firsts), bands.index_select(1, (columns.firsts - 1).clamp_min(0)),
       everywhere(rows.sizes.unsqueeze(1)), everywhere(columns.sizes)},
      2);
  return (*link_)((*link_hidden_)(block).relu()).squeeze(2);
}

Tensor SpanGrid::mismatch_logits(const State& state) const {
  if (!mismatch_ || !state.grid.defined()) return {};
  const std::int64_t rows = state.grid.size(0);
  const Tensor whole =
      torch::cat({state.sentences.slice(0, 0, rows).mean(0), state.sentences.slice(0, rows).mean(0),
                  max_and_mean(state.grid, 1).mean(0), max_and_mean(state.grid, 0).mean(0)});
  return (*mismatch_)((*mismatch_hidden_)(whole).relu());
}

Tensor SpanGrid::answered_logits(const State& state, std::span<const Range> points) const {
  const Bounds rows(points);
  const Tensor averages = rows.averages();
  const Tensor bands =
      averages.mm(rows.window(state.grid, 0).flatten(1)).view({std::ssize(points), state.grid.size(1), -1});
  // The grid where the point is likeliest to be answered, beside its maximum and mean.
  const Tensor best = (*cell_)(bands).softmax(1).transpose(1, 2).bmm(bands).squeeze(1);
  const Tensor point = torch::cat({averages.mm(rows.window(state.sentences, 0)), best, max_and_mean(bands, 1),
                                   rows.sizes.log().unsqueeze(1)},
                                  1);
  return (*answered_)((*answered_hidden_)(point).relu()).squeeze(1);
}

}  // namespace argmine::reviews
