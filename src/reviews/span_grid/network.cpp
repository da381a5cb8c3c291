#include "reviews/span_grid/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/interrupt.h"

namespace argmine::reviews {
namespace {

using arrays::Array;
using arrays::Index;
using arrays::Pooling;

constexpr Index head_width = 32;

Array view_of(const Table& table) {
  return Array::view(table.values, static_cast<Index>(table.rows), static_cast<Index>(table.columns));
}

// A grid has a row for each cell. In this form it has one for each of its `height` lines.
Array by_line(Array grid, Index height) {
  const Index line = grid.size() / height;
  return reshape(std::move(grid), height, line);
}

Array pool_columns_of(const Array& grid, Index height, Pooling pooling) {
  return reshape(pool_rows(by_line(grid, height), pooling), grid.rows() / height, grid.columns());
}

// For each line of the grid, and for each column: its maxima, then its means.
Array line_summaries(const Array& grid, Index height) {
  return arrays::join_columns(
      {pool_rows(grid, Pooling::max, height), pool_rows(grid, Pooling::mean, height)});
}
Array column_summaries(const Array& grid, Index height) {
  return arrays::join_columns(
      {pool_columns_of(grid, height, Pooling::max), pool_columns_of(grid, height, Pooling::mean)});
}

// Adds to each cell its line's row of one array, and its column's row of another.
Array add_across(Array grid, const Array& of_lines, const Array& of_columns) {
  return reshape(by_line(std::move(grid) + of_lines, of_lines.rows()) + by_line(of_columns, 1),
                 of_lines.rows() * of_columns.rows(), of_lines.columns());
}

// Ranges counted from the start of a window that just holds them and the sentence before. Work on the window,
// and not on the whole passage, keeps the time in proportion to the grid.
struct Bounds {
  explicit Bounds(std::span<const Range> ranges)
      : start(std::max<Index>(static_cast<Index>(std::ranges::min(ranges, {}, &Range::first).first) - 1, 0)),
        end(static_cast<Index>(std::ranges::max(ranges, {}, &Range::last).last) + 1) {
    for (const Range range : ranges) {
      const std::size_t first = range.first - start, before = std::max<std::size_t>(first, 1) - 1;
      wholes.push_back({first, first + range.size()});
      firsts.push_back({first, first + 1});
      befores.push_back({before, before + 1});
      log_sizes.push_back(std::log(static_cast<float>(range.size())));
    }
  }

  Index start;
  Index end;
  std::vector<Span> wholes, firsts, befores;
  std::vector<float> log_sizes;
};

// 0 for each span that may be an argument, and minus infinity for the others.
Array span_mask(const Features& features, Index longest) {
  Array mask = Array::filled(static_cast<Index>(features.size()), longest, -INFINITY);
  for (std::size_t first = 0; first < features.size(); ++first) {
    const std::size_t end =
        std::min(first + longest, first < features.review ? features.review : features.size());
    bool substantial = false;
    for (std::size_t last = first; last < end; ++last) {
      substantial = substantial || features.substantial[last];
      if (substantial) mask.row(static_cast<Index>(first))[last - first] = 0;
    }
  }
  return mask;
}

}  // namespace

SpanGrid::SpanGrid(const learning::Recipe& recipe, const FeatureReader& reader,
                   learning::Parameters& parameters)
    : longest_(recipe.integer("network.longest_span", 1, 200)),
      dropout_(recipe.number("network.dropout", 0, 0.95)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.95)),
      vector_dropout_(recipe.number("network.vector_dropout", 0, 0.95)) {
  const std::int64_t width = 2 * (recipe.integer("network.width", 2, 2048) / 2);
  const std::int64_t word_width = recipe.integer("network.word_width", 1, 1024);
  const std::int64_t channels = recipe.integer("network.channels", 1, 256);
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return learning::Linear(parameters, name, inputs, outputs);
  };
  const auto words = static_cast<std::int64_t>(reader.vocabulary.features.size());
  words_ = parameters.embeddings("words", words + 1, word_width, 0.1);
  input_ = dense("input", static_cast<std::int64_t>(reader.cue_width() + bag_count * word_width), width);
  if (reader.vector_width() > 0) {
    vectors_ = dense("vectors", static_cast<std::int64_t>(reader.vector_width()),
                     recipe.integer("network.vector_width", 1, 2048));
    vectors_up_ = dense("vectors_up", vectors_.bias.size(), width);
  }
  before_grid_ = {parameters, "before_grid", width, width / 2};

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
  after_grid_ = {parameters, "after_grid", width, width / 2};

  span_parts_ = dense("span_parts", width, 3 + 2 * head_width);
  lengths_ = parameters.learned("lengths", {longest_, head_width}, 0.1);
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

Array SpanGrid::embed(const Features& features, Random* random) const {
  std::vector<Array> parts = {view_of(features.cues)};
  for (std::size_t b = 0; b < bag_count; ++b) {
    arrays::Bags bags{features.bags[b], {}, features.bag_starts[b]};
    for (std::size_t s = 0; s < bags.starts.size(); ++s) {
      const Index end = s + 1 < bags.starts.size() ? bags.starts[s + 1] : std::ssize(bags.rows);
      bags.weights.resize(end, 1 / std::sqrt(static_cast<float>(end - bags.starts[s])));
    }
    arrays::drop_out(bags.weights, word_dropout_, random);
    parts.push_back(words_(std::move(bags)));
  }
  Array input = input_(join_columns(parts));
  if (vectors_)
    input = input + vectors_up_(vectors_(dropout(view_of(features.vectors), vector_dropout_, random)));
  return dropout(relu(input), dropout_, random);
}

Array SpanGrid::fill_grid(const Features& features, const Array& context) const {
  const auto height = static_cast<Index>(features.review);
  const Array cells = view_of(features.cells);
  // Each channel also enters less its line's and its column's maximum: what counts is being the best match.
  const auto weights = [&](Index part) {
    return column_slice(cells_.weight, part * cells.columns(), (part + 1) * cells.columns());
  };
  const Array line_terms =
      cell_rows_(row_slice(context, 0, height)) - linear(pool_rows(cells, Pooling::max, height), weights(1));
  const Array column_terms = cell_columns_(row_slice(context, height, context.rows())) -
                             linear(pool_columns_of(cells, height, Pooling::max), weights(2));
  Array grid = relu(
      add_across(linear(cells, weights(0) + weights(1) + weights(2), cells_.bias), line_terms, column_terms));
  for (const GridBlock& block : blocks_) {
    check_interrupt();
    const Array local = convolve(grid, height, block.taps.weight, block.taps.bias, block.dilation);
    grid = add_across(std::move(grid) + local, block.rows(line_summaries(local, height)),
                      block.columns(column_summaries(local, height)));
  }
  return grid;
}

SpanGrid::State SpanGrid::read(const Features& features, Random* random) const {
  State state{static_cast<Index>(features.review)};
  const Array input = embed(features, random);
  state.context = input + dropout(before_grid_(input), dropout_, random);
  Array joined = state.context;
  if (features.rebuttal > 0) {
    state.grid = fill_grid(features, state.context);
    state.pooled = arrays::join_rows(
        {line_summaries(state.grid, state.review), column_summaries(state.grid, state.review)});
    joined = joined + dropout(pooled_(state.pooled), dropout_, random);
  }
  state.sentences = joined + dropout(after_grid_(joined), dropout_, random);
  return state;
}

Array SpanGrid::span_scores(const State& state, const Features& features) const {
  const Index count = state.sentences.rows();
  const Index longest = std::min(longest_, static_cast<Index>(std::max(features.review, features.rebuttal)));
  arrays::Indexes lasts;
  for (Index first = 0; first < count; ++first) {
    for (Index last = first; last < first + longest; ++last) lasts.push_back(std::min(last, count - 1));
  }
  const Array parts = span_parts_(state.sentences);
  const Array inside = column_slice(parts, 0, 1), opening = column_slice(parts, 1, 2);
  const Array through = running_sums(inside);
  const Array additive = pick_rows(column_slice(parts, 2, 3) + through, lasts) + (opening + inside - through);
  const Array joint =
      span_(relu(add_across(pick_rows(column_slice(parts, 3 + head_width, parts.columns()), lasts),
                            column_slice(parts, 3, 3 + head_width), row_slice(lengths_, 0, longest))));
  return reshape(additive + joint, count, longest) + span_mask(features, longest);
}

Array SpanGrid::link_logits(const State& state, std::span<const Range> points,
                            std::span<const Range> replies) const {
  check_interrupt();
  const Bounds lines(points), columns(replies);
  const Index channels = state.grid.columns(), count = std::ssize(points);
  const Array window = column_slice(row_slice(by_line(state.grid, state.review), lines.start, lines.end),
                                    columns.start * channels, columns.end * channels);
  const auto bands_of = [&](const std::vector<Span>& ranges) {
    return reshape(range_means(window, ranges), count * (columns.end - columns.start), channels);
  };
  const Array bands = bands_of(lines.wholes);
  std::vector<float> sizes;
  for (const float point : lines.log_sizes) {
    for (const float reply : columns.log_sizes) sizes.insert(sizes.end(), {point, reply});
  }
  // The block's mean; its first line's and first column's; and the column before it, where a quotation
  // stands.
  const Array block = arrays::join_columns(
      {range_means(bands, columns.wholes, count), range_means(bands_of(lines.firsts), columns.wholes, count),
       range_means(bands, columns.firsts, count), range_means(bands, columns.befores, count),
       Array::view(sizes, count * std::ssize(replies), 2)});
  return reshape(link_(relu(link_hidden_(block))), count, std::ssize(replies));
}

Array SpanGrid::mismatch_logits(const State& state) const {
  if (!mismatch_ || !state.pooled) return {};
  std::vector<Array> means;
  for (const Array& rows : {state.sentences, state.pooled}) {
    means.push_back(pool_rows(row_slice(rows, 0, state.review), Pooling::mean));
    means.push_back(pool_rows(row_slice(rows, state.review, rows.rows()), Pooling::mean));
  }
  return mismatch_(relu(mismatch_hidden_(join_columns(means))));
}

Array SpanGrid::answered_logits(const State& state, std::span<const Range> points) const {
  const Bounds lines(points);
  const auto means_of = [&](const Array& rows) {
    return range_means(row_slice(rows, lines.start, lines.end), lines.wholes);
  };
  const Index count = std::ssize(points), width = state.grid.rows() / state.review;
  const Array bands =
      reshape(means_of(by_line(state.grid, state.review)), count * width, state.grid.columns());
  // The grid where the point is likeliest to be answered, beside its maximum and mean.
  const Array shares = reshape(softmax(reshape(cell_(bands), count, width)), count * width, 1);
  const Array point =
      arrays::join_columns({means_of(state.sentences), pool_rows(bands * shares, Pooling::sum, count),
                            line_summaries(bands, count), Array::column(lines.log_sizes)});
  return answered_(relu(answered_hidden_(point)));
}

}  // namespace argmine::reviews
