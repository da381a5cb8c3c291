#include "discourse/network.h"

#include "learning/trainer.h"

namespace argmine::discourse {
namespace {

using learning::dropout;
using torch::Tensor;
using Indexes = std::vector<std::int64_t>;

constexpr auto cohesion_count = static_cast<std::int64_t>(UnitLayout::cohesion_widths.size());

Tensor rows_of(const Tensor& matrix, const Indexes& rows) {
  return matrix.index_select(0, torch::tensor(rows));
}
Tensor pad_rows(const Tensor& matrix, std::int64_t before, std::int64_t after) {
  return torch::constant_pad_nd(matrix, {0, 0, before, after});
}
Tensor normalise(const Tensor& rows) { return torch::layer_norm(rows, {rows.size(1)}); }
Tensor running_sums(const Tensor& rows) { return pad_rows(rows.cumsum(0), 1, 0); }

// The sum of a table's rows for each row of `indexes`.
Tensor sum_rows(const Tensor& table, const Tensor& indexes) {
  namespace F = torch::nn::functional;
  return F::embedding_bag(indexes, table, F::EmbeddingBagFuncOptions().mode(torch::kSum));
}

Tensor mean_between(const Tensor& sums, const Tensor& starts, const Tensor& ends) {
  return (sums.index_select(0, ends) - sums.index_select(0, starts)) / (ends - starts).unsqueeze(1);
}

// For each unit, the sum of its words' rows. `owners` gives words outside every unit the number `units`.
Tensor sum_by_unit(const Tensor& rows, const Tensor& owners, std::int64_t units) {
  return torch::zeros({units + 1, rows.size(1)}).index_add(0, owners, rows).narrow(0, 0, units);
}

// For each fence, how alike the encoder finds the units on its two sides.
Tensor state_cohesion(const Tensor& unit_states) {
  const std::int64_t n = unit_states.size(0);
  const Tensor sums = running_sums(unit_states);
  const Tensor fences = torch::arange(n + 1);
  std::vector<Tensor> columns;
  for (const std::size_t units : UnitLayout::cohesion_widths) {
    const auto width = static_cast<std::int64_t>(units);
    const Tensor before = sums - sums.index_select(0, (fences - width).clamp_min(0));
    const Tensor after = sums.index_select(0, (fences + width).clamp_max(n)) - sums;
    columns.push_back((before * after).sum(1) / (before.norm(2, 1) * after.norm(2, 1) + 1e-3));
  }
  return 3 * torch::stack(columns, 1);
}

}  // namespace

Tensor select_layers(const WordStates& states, const std::vector<int>& layers) {
  const auto words = static_cast<std::int64_t>(states.values.size() / (states.width * states.layers.size()));
  const Tensor selected = torch::empty({words, static_cast<std::int64_t>(states.width * layers.size())});
  float* out = selected.data_ptr<float>();
  for (std::int64_t word = 0; word < words; ++word) {
    for (const int layer : layers) out = std::ranges::copy(states.at(word, states.place_of(layer)), out).out;
  }
  return selected;
}

Tensor labels_of(const Tensor& scores, const Scheme& scheme) {
  return scores.narrow(1, static_cast<std::int64_t>(scheme.first_label),
                       static_cast<std::int64_t>(scheme.labels.size()));
}

Network::Network(const learning::Recipe& recipe, const NetworkShape& shape)
    : dropout_(recipe.number("network.dropout", 0, 0.9)),
      encoder_dropout_(recipe.number("network.encoder_dropout", 0, 0.9)),
      dilations_(recipe.integers("network.dilations")) {
  const std::int64_t key = recipe.integer("network.key_width", 1, 1024);
  const std::int64_t word = recipe.integer("network.word_width", 1, 1024);
  const std::int64_t half_unit = recipe.integer("network.unit_width", 2, 1024) / 2;
  const std::int64_t unit = 2 * half_unit;
  const std::int64_t span = recipe.integer("network.span_width", 1, 1024);

  key_table_ = table("keys", shape.keys + 1, key);
  from_keys_ = linear("from_keys", key, word);
  // Each scheme has one vector for encoded texts and one for the others.
  word_scheme_ = table("word_scheme", 2 * shape.schemes, word);
  unit_scheme_ = table("unit_scheme", 2 * shape.schemes, unit);
  if (shape.encoder_width > 0) {
    state_mean_ = register_buffer("state_mean", torch::zeros({shape.encoder_width}));
    state_deviation_ = register_buffer("state_deviation", torch::ones({shape.encoder_width}));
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
  unit_lstm_ = register_module("unit_lstm",
                               torch::nn::LSTM(torch::nn::LSTMOptions(unit, half_unit).bidirectional(true)));
  fence_in_ = linear("fence_in", 3 * unit + UnitLayout::fence_cue_count + cohesion_count, unit);

  span_start_ = linear("span_start", unit, span);
  span_end_ = linear("span_end", unit, span);
  span_mean_ = linear("span_mean", unit, span);
  span_table_ = table("span_categories", span_category_count, span);
  span_out_ = linear("span_out", span, 1);

  label_hidden_ = linear("label_hidden", 8 * unit, unit);
  label_table_ = table("label_categories", 2 * span_category_count, unit);
  label_out_ = linear("label_out", unit, shape.labels);
}

torch::nn::Linear Network::linear(const std::string& name, std::int64_t in, std::int64_t out) {
  return register_module(name, torch::nn::Linear(in, out));
}

Tensor Network::table(const std::string& name, std::int64_t rows, std::int64_t width) {
  return register_parameter(name, 0.05 * torch::randn({rows, width}));
}

Tensor Network::standardise(const Tensor& states) const {
  return states.sub_(state_mean_).div_(state_deviation_);
}

void Network::set_statistics(const Tensor& mean, const Tensor& deviation) {
  state_mean_.copy_(mean);
  state_deviation_.copy_(deviation);
}

Tensor Network::read_words(const NetworkInput& input, Random* random) {
  const bool encoded = input.states.defined();
  // The factor lets rare keys, which get few updates, learn as fast as the layers above them.
  Tensor words = from_keys_(dropout(4 * sum_rows(key_table_, input.keys), dropout_, random)) +
                 word_scheme_[2 * input.scheme + (encoded ? 1 : 0)];
  // The states are wide, so an unscaled step of their weights would swamp the keys.
  if (encoded) words = words + 0.3 * from_states_(dropout(input.states, encoder_dropout_, random));
  const std::int64_t n = words.size(0);
  for (std::size_t i = 0; i < dilations_.size(); ++i) {
    const std::int64_t step = dilations_[i];
    const Tensor padded = pad_rows(normalise(words), step, step);
    const Tensor window =
        torch::cat({padded.narrow(0, 0, n), padded.narrow(0, step, n), padded.narrow(0, 2 * step, n)}, 1);
    words = words + dropout(torch::relu(convolutions_[i](window)), dropout_ / 2, random);
  }
  return normalise(words);
}

Tensor Network::start_scores(const Tensor& words, Random* random) {
  return start_out_(torch::relu(start_hidden_(dropout(words, dropout_ / 2, random)))).squeeze(1);
}

UnitVectors Network::read_units(const NetworkInput& input, const Tensor& words, const UnitLayout& layout,
                                Random* random) {
  const auto n = static_cast<std::int64_t>(layout.units.size());
  const std::int64_t nothing = words.size(0);  // the row of zeros that a blank unit starts and ends with
  Indexes firsts;
  Indexes lasts;
  Indexes owner_of(words.size(0), n);
  for (std::int64_t i = 0; i < n; ++i) {
    const WordRange range = layout.units[i];
    firsts.push_back(range.size() > 0 ? static_cast<std::int64_t>(range.first) : nothing);
    lasts.push_back(range.size() > 0 ? static_cast<std::int64_t>(range.end) - 1 : nothing);
    for (std::size_t word = range.first; word < range.end; ++word) owner_of[word] = i;
  }
  const Tensor owners = torch::tensor(owner_of);
  const Tensor padded = pad_rows(words, 0, 1);
  const Tensor weights = attention_(words).clamp(-10, 10).exp();
  const Tensor pooled = sum_by_unit(words * weights, owners, n) / (sum_by_unit(weights, owners, n) + 1e-6);
  const Tensor content =
      dropout(torch::cat({rows_of(padded, firsts), rows_of(padded, lasts), pooled}, 1), dropout_, random);
  const bool encoded = input.states.defined();
  Tensor units = unit_in_(torch::cat({content, torch::tensor(layout.unit_cues).view({n, -1})}, 1)) +
                 unit_scheme_[2 * input.scheme + (encoded ? 1 : 0)];
  Tensor cohesion = torch::zeros({n + 1, cohesion_count});
  if (encoded) {
    const Tensor lengths = sum_by_unit(torch::ones({nothing, 1}), owners, n).clamp_min(1);
    const Tensor means = sum_by_unit(input.states, owners, n) / lengths;
    units = units +
            0.3 * from_unit_states_(dropout(means, 2 * encoder_dropout_ / (1 + encoder_dropout_), random));
    cohesion = state_cohesion(means);
  }
  units = normalise(units);
  const Tensor context = std::get<0>(unit_lstm_(dropout(units, dropout_, random).unsqueeze(1))).squeeze(1);
  units = dropout(normalise(units + 2 * context), dropout_, random);

  const Tensor before = pad_rows(units, 1, 0);
  const Tensor after = pad_rows(units, 0, 1);
  const Tensor cues = 3 * torch::tensor(layout.fence_cues).view({n + 1, -1});
  const Tensor fences =
      torch::relu(fence_in_(torch::cat({before, after, 0.5 * before * after, cues, cohesion}, 1)));
  return {units, running_sums(units), dropout(fences, dropout_, random)};
}

Tensor Network::span_scores(const UnitVectors& vectors, const UnitLayout& layout,
                            const std::vector<FencePair>& spans) {
  // Only the fences in use are projected, so that a window of a long text costs what a short text does.
  Indexes used;
  for (const auto& [start, end] : spans)
    used.insert(used.end(), {static_cast<std::int64_t>(start), static_cast<std::int64_t>(end)});
  const auto [fence_numbers, places] = at::_unique(torch::tensor(used), true, true);
  const Tensor fences = vectors.fences.index_select(0, fence_numbers);
  const Tensor sums = span_mean_(vectors.sums.index_select(0, fence_numbers));
  const Tensor starts = places.view({-1, 2}).select(1, 0).contiguous();
  const Tensor ends = places.view({-1, 2}).select(1, 1).contiguous();

  // A span's hidden layer is a weighted sum of seven rows, which one embedding_bag call adds up without
  // making a copy of each.
  Indexes categories;
  std::vector<float> weights;
  for (const auto& [start, end] : spans) {
    const auto three = span_categories(layout, start, end);
    categories.insert(categories.end(), three.begin(), three.end());
    const float share = 1 / static_cast<float>(end - start);
    weights.insert(weights.end(), {1, 1, -share, share, 3, 3, 3});
  }
  const std::int64_t m = fences.size(0);
  const Tensor rows = torch::cat({span_start_(fences), span_end_(fences), sums, span_table_});
  const Tensor picks = torch::cat({torch::stack({starts, ends + m, starts + 2 * m, ends + 2 * m}, 1),
                                   torch::tensor(categories).view({-1, 3}) + 3 * m},
                                  1);
  namespace F = torch::nn::functional;
  const Tensor hidden = F::embedding_bag(picks, rows,
                                         F::EmbeddingBagFuncOptions()
                                             .mode(torch::kSum)
                                             .per_sample_weights(torch::tensor(weights).view({-1, 7})));
  return span_out_(torch::relu(hidden)).squeeze(1);
}

Tensor Network::label_scores(const UnitVectors& vectors, const UnitLayout& layout,
                             const std::vector<decoding::Bracket>& brackets, Random* random) {
  Indexes fences;
  Indexes categories;
  for (const auto& [start, split, end] : brackets) {
    for (const std::size_t fence : {start, split, end}) fences.push_back(static_cast<std::int64_t>(fence));
    for (const std::int64_t category : span_categories(layout, start, split)) categories.push_back(category);
    for (const std::int64_t category : span_categories(layout, split, end))
      categories.push_back(span_category_count + category);
  }
  const std::vector<Tensor> at = torch::tensor(fences).view({-1, 3}).t().contiguous().unbind(0);
  const Tensor left = mean_between(vectors.sums, at[0], at[1]);
  const Tensor right = mean_between(vectors.sums, at[1], at[2]);
  const auto unit = [&](const Tensor& index) { return vectors.units.index_select(0, index); };
  const Tensor sides = torch::cat({unit(at[0]), unit(at[1] - 1), unit(at[1]), unit(at[2] - 1), left, right,
                                   left * right, vectors.fences.index_select(0, at[1])},
                                  1);
  const Tensor hidden =
      0.5 * label_hidden_(sides) + 3 * sum_rows(label_table_, torch::tensor(categories).view({-1, 6}));
  return label_out_(dropout(torch::relu(hidden), dropout_, random));
}

}  // namespace argmine::discourse
