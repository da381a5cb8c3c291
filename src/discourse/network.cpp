#include "discourse/network.h"

#include <algorithm>
#include <cmath>

namespace argmine::discourse {
namespace {

using arrays::Array;
using arrays::Index;
using arrays::Indexes;
using arrays::Pooling;

constexpr double table_bound = 0.087;  // for a standard deviation of 0.05
constexpr auto cohesion_count = static_cast<Index>(UnitLayout::cohesion_widths.size());

Array sums_before(const Array& rows) { return pad_rows(running_sums(rows), 1, 0); }

// The sum of a table's rows for each run of so many indexes.
Array sum_runs(const learning::Embeddings& table, Indexes indexes, Index run) {
  arrays::Bags bags{std::move(indexes)};
  bags.weights.assign(bags.rows.size(), 1);
  for (Index start = 0; start < std::ssize(bags.rows); start += run) bags.starts.push_back(start);
  return table(std::move(bags));
}

Array mean_between(const Array& sums, const Indexes& starts, const Indexes& ends) {
  std::vector<float> lengths(starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) lengths[i] = static_cast<float>(ends[i] - starts[i]);
  return (pick_rows(sums, ends) - pick_rows(sums, starts)) / Array::column(lengths);
}

// For each unit, the sum of its words' rows. `owners` gives words outside every unit the number `units`.
Array sum_by_unit(const Array& rows, const Indexes& owners, Index units) {
  return row_slice(sum_by(rows, owners, units + 1), 0, units);
}

// For each fence, how alike the encoder finds the units on its two sides.
Array state_cohesion(const Array& unit_states) {
  const Index n = unit_states.rows();
  const Array sums = sums_before(unit_states);
  const auto dots = [](const Array& a, const Array& b) { return pool_columns(a * b, Pooling::sum); };
  const auto moved = [&](Index steps) {
    Indexes fences(n + 1);
    for (Index fence = 0; fence <= n; ++fence) fences[fence] = std::clamp<Index>(fence + steps, 0, n);
    return pick_rows(sums, fences);
  };
  std::vector<Array> columns;
  for (const std::size_t units : UnitLayout::cohesion_widths) {
    const Array before = sums - moved(-static_cast<Index>(units)),
                after = moved(static_cast<Index>(units)) - sums;
    columns.push_back(dots(before, after) / (sqrt(dots(before, before)) * sqrt(dots(after, after)) + 1e-3F));
  }
  return 3 * join_columns(columns);
}

Array cue_rows(const std::vector<float>& cues, Index rows) {
  return Array::view(cues, rows, std::ssize(cues) / rows);
}

}  // namespace

Array select_layers(const WordStates& states, const std::vector<int>& layers) {
  const auto words = static_cast<Index>(states.values.size() / (states.width * states.layers.size()));
  Array selected = Array::unfilled(words, static_cast<Index>(states.width * layers.size()));
  float* out = selected.row(0);
  for (Index word = 0; word < words; ++word) {
    for (const int layer : layers) out = std::ranges::copy(states.at(word, states.place_of(layer)), out).out;
  }
  return selected;
}

Array labels_of(const Array& scores, const Scheme& scheme) {
  const auto first = static_cast<Index>(scheme.first_label);
  return column_slice(scores, first, first + std::ssize(scheme.labels));
}

Network::Network(const learning::Recipe& recipe, const NetworkShape& shape, learning::Parameters& parameters)
    : dropout_(recipe.number("network.dropout", 0, 0.9)),
      encoder_dropout_(recipe.number("network.encoder_dropout", 0, 0.9)),
      dilations_(recipe.integers("network.dilations")) {
  const std::int64_t key = recipe.integer("network.key_width", 1, 1024);
  const std::int64_t word = recipe.integer("network.word_width", 1, 1024);
  const std::int64_t half_unit = recipe.integer("network.unit_width", 2, 1024) / 2;
  const std::int64_t unit = 2 * half_unit;
  const std::int64_t span = recipe.integer("network.span_width", 1, 1024);
  const auto linear = [&](const std::string& name, Index inputs, Index outputs) {
    return learning::Linear(parameters, name, inputs, outputs);
  };
  const auto table = [&](const std::string& name, Index rows, Index width) {
    return parameters.learned(name, {rows, width}, table_bound);
  };

  key_table_ = parameters.embeddings("keys", shape.keys + 1, key, table_bound);
  from_keys_ = linear("from_keys", key, word);
  // Each scheme has one vector for encoded texts and one for the others.
  word_scheme_ = table("word_scheme", 2 * shape.schemes, word);
  unit_scheme_ = table("unit_scheme", 2 * shape.schemes, unit);
  if (shape.encoder_width > 0) {
    state_mean_ = parameters.fixed("state_mean", {shape.encoder_width}, 0);
    state_deviation_ = parameters.fixed("state_deviation", {shape.encoder_width}, 1);
    from_states_ = linear("from_states", shape.encoder_width, word);
    from_unit_states_ = linear("from_unit_states", shape.encoder_width, unit);
  }
  for (std::size_t i = 0; i < dilations_.size(); ++i) {
    dilations_[i] = std::clamp(dilations_[i], 1, 1024);
    convolutions_.push_back(linear("convolution" + std::to_string(i), 3 * word, word));
  }
  start_hidden_ = linear("start_hidden", word, word / 2 + 1);
  start_out_ = linear("start_out", word / 2 + 1, 1);

  attention_ = linear("attention", word, 1);
  unit_in_ = linear("unit_in", 3 * word + UnitLayout::unit_cue_count, unit);
  for (std::size_t direction = 0; direction < 2; ++direction) {
    const auto part = [&](const std::string& name, const Indexes& size) {
      return parameters.learned("unit_lstm." + name + (direction == 0 ? "_l0" : "_l0_reverse"), size,
                                1 / std::sqrt(half_unit));
    };
    unit_lstm_[direction] = {as_weight(part("weight_ih", {2 * unit, unit})),
                             part("weight_hh", {2 * unit, half_unit}), part("bias_ih", {2 * unit}),
                             part("bias_hh", {2 * unit})};
  }
  fence_in_ = linear("fence_in", 3 * unit + UnitLayout::fence_cue_count + cohesion_count, unit);

  span_start_ = linear("span_start", unit, span);
  span_end_ = linear("span_end", unit, span);
  span_mean_ = linear("span_mean", unit, span);
  span_table_ = table("span_categories", span_category_count, span);
  span_out_ = linear("span_out", span, 1);

  label_hidden_ = linear("label_hidden", 8 * unit, unit);
  label_table_ = parameters.embeddings("label_categories", 2 * span_category_count, unit, table_bound);
  label_out_ = linear("label_out", unit, shape.labels);
}

Array Network::standardise(Array states) const {
  return (std::move(states) - state_mean_) / state_deviation_;
}

Array Network::read_words(const NetworkInput& input, Random* random) const {
  const Index scheme = 2 * input.scheme + (input.states ? 1 : 0);
  // The factor lets rare keys, which get few updates, learn as fast as the layers above them.
  Array words = from_keys_(dropout(4 * sum_runs(key_table_, input.keys, std::tuple_size_v<WordKeys>),
                                   dropout_, random)) +
                row_slice(word_scheme_, scheme, scheme + 1);
  // The states are wide, so an unscaled step of their weights would swamp the keys.
  if (input.states) words = words + 0.3F * from_states_(dropout(input.states, encoder_dropout_, random));
  const Index n = words.rows();
  for (std::size_t i = 0; i < dilations_.size(); ++i) {
    const Index step = dilations_[i];
    const Array padded = pad_rows(normalise(words), step, step);
    const Array window = arrays::join_columns({row_slice(padded, 0, n), row_slice(padded, step, step + n),
                                               row_slice(padded, 2 * step, 2 * step + n)});
    words = std::move(words) + dropout(relu(convolutions_[i](window)), dropout_ / 2, random);
  }
  return normalise(words);
}

Array Network::start_scores(const Array& words, Random* random) const {
  return start_out_(relu(start_hidden_(dropout(words, dropout_ / 2, random))));
}

Array Network::in_context(const Array& units) const {
  std::vector<Array> gates, recurrent;
  for (const LstmDirection& direction : unit_lstm_) {
    gates.push_back(linear(units, direction.input, direction.input_bias + direction.recurrent_bias));
    recurrent.push_back(transpose(direction.recurrent));
  }
  return lstm(join_columns(gates), join_rows(recurrent), {units.rows()});
}

UnitVectors Network::read_units(const NetworkInput& input, const Array& words, const UnitLayout& layout,
                                Random* random) const {
  const Index n = std::ssize(layout.units);
  const Index nothing = words.rows();  // the row of zeros that a blank unit starts and ends with
  Indexes firsts;
  Indexes lasts;
  Indexes owners(words.rows(), n);
  for (Index i = 0; i < n; ++i) {
    const WordRange range = layout.units[i];
    firsts.push_back(range.size() > 0 ? static_cast<Index>(range.first) : nothing);
    lasts.push_back(range.size() > 0 ? static_cast<Index>(range.end) - 1 : nothing);
    for (std::size_t word = range.first; word < range.end; ++word) owners[word] = i;
  }
  const Array padded = pad_rows(words, 0, 1);
  const Array weights = exp(clamp(attention_(words), -10, 10));
  const Array pooled = sum_by_unit(words * weights, owners, n) / (sum_by_unit(weights, owners, n) + 1e-6F);
  const Array content = dropout(
      arrays::join_columns({pick_rows(padded, firsts), pick_rows(padded, lasts), pooled}), dropout_, random);
  const Index scheme = 2 * input.scheme + (input.states ? 1 : 0);
  Array units = unit_in_(arrays::join_columns({content, cue_rows(layout.unit_cues, n)})) +
                row_slice(unit_scheme_, scheme, scheme + 1);
  Array cohesion = Array::filled(n + 1, cohesion_count);
  if (input.states) {
    const Array lengths = clamp(sum_by_unit(Array::filled(nothing, 1, 1), owners, n), 1, INFINITY);
    const Array means = sum_by_unit(input.states, owners, n) / lengths;
    units = units +
            0.3F * from_unit_states_(dropout(means, 2 * encoder_dropout_ / (1 + encoder_dropout_), random));
    cohesion = state_cohesion(means);
  }
  units = normalise(units);
  const Array context = in_context(dropout(units, dropout_, random));
  units = dropout(normalise(units + 2 * context), dropout_, random);

  const Array before = pad_rows(units, 1, 0);
  const Array after = pad_rows(units, 0, 1);
  const Array fences = relu(fence_in_(arrays::join_columns(
      {before, after, 0.5F * before * after, 3 * cue_rows(layout.fence_cues, n + 1), cohesion})));
  return {units, sums_before(units), dropout(fences, dropout_, random)};
}

Array Network::span_scores(const UnitVectors& vectors, const UnitLayout& layout,
                           const std::vector<FencePair>& spans) const {
  // Only the fences in use are projected, so that a window of a long text costs what a short text does.
  Indexes used, places(vectors.fences.rows(), -1);
  for (const auto& [start, end] : spans) {
    for (const std::size_t fence : {start, end}) {
      if (places[fence] >= 0) continue;
      places[fence] = std::ssize(used);
      used.push_back(static_cast<Index>(fence));
    }
  }
  // A span's hidden layer is a weighted sum of seven rows.
  const Index m = std::ssize(used);
  arrays::Bags picks;
  for (const auto& [start, end] : spans) {
    const float share = 1 / static_cast<float>(end - start);
    picks.open();
    picks.add(places[start]);
    picks.add(m + places[end]);
    picks.add(2 * m + places[start], -share);
    picks.add(2 * m + places[end], share);
    for (const Index category : span_categories(layout, start, end)) picks.add(3 * m + category, 3);
  }
  const Array fences = pick_rows(vectors.fences, used);
  const Array rows = arrays::join_rows(
      {span_start_(fences), span_end_(fences), span_mean_(pick_rows(vectors.sums, used)), span_table_});
  return span_out_(relu(sum_bags(rows, picks)));
}

Array Network::label_scores(const UnitVectors& vectors, const UnitLayout& layout,
                            const std::vector<decoding::Bracket>& brackets, Random* random) const {
  Indexes starts, splits, ends, categories;
  for (const auto& [start, split, end] : brackets) {
    starts.push_back(static_cast<Index>(start));
    splits.push_back(static_cast<Index>(split));
    ends.push_back(static_cast<Index>(end));
    for (const Index category : span_categories(layout, start, split)) categories.push_back(category);
    for (const Index category : span_categories(layout, split, end))
      categories.push_back(span_category_count + category);
  }
  const Array left = mean_between(vectors.sums, starts, splits);
  const Array right = mean_between(vectors.sums, splits, ends);
  const Array before = pad_rows(vectors.units, 1, 0);  // each fence
  const Array sides = arrays::join_columns({pick_rows(vectors.units, starts), pick_rows(before, splits),
                                            pick_rows(vectors.units, splits), pick_rows(before, ends), left,
                                            right, left * right, pick_rows(vectors.fences, splits)});
  const Array hidden = 0.5F * label_hidden_(sides) + 3 * sum_runs(label_table_, categories, 6);
  return label_out_(dropout(relu(hidden), dropout_, random));
}

}  // namespace argmine::discourse
