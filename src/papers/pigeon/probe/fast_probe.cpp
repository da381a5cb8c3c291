#include "papers/pigeon/probe/fast_probe.h"

#include <algorithm>
#include <cmath>

#include "encoder/vectors.h"
#include "reviews/outline/terms.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::reviews::pigeon {
namespace {

using arrays::Array;
using arrays::Index;

constexpr Index word_cue_count = 14;
constexpr Index pair_cues_per_layer = 3, other_pair_cues = 5;

float log_of(std::size_t count) { return std::log1p(static_cast<float>(count)); }

WordSignals signals_of(const ProbedSentence& sentence, const encoder::Encoding& encoding, Index width) {
  WordSignals signals{.pieces = pieces_of(sentence, encoding.tokens), .tokens = encoding.tokens.size()};
  const Index count = std::ssize(sentence.words);
  for (const std::vector<float>& layer : encoding.states) {
    std::vector<float> means;
    for (const Span pieces : signals.pieces)
      encoder::append(means, encoder::mean_of_rows(layer, width, pieces));
    signals.states.push_back(as_weight(unit_rows(Array::of(means, count, width))));
  }
  for (const text::Word& word : sentence.words) {
    signals.words.push_back(stable_hash(word.folded));
    signals.stems.push_back(stem_hash(word));
  }
  const std::u32string text = text::to_utf32(sentence.text);
  const Array alike = linear(signals.states.back(), signals.states.back());
  std::vector<float> cues;
  for (Index k = 0; k < count; ++k) {
    const Span pieces = signals.pieces[k], letters = sentence.words[k].span;
    float nearest = 0, sum = 0;
    for (Index other = 0; other < count; ++other) {
      nearest = std::max(nearest, other == k ? 0 : alike.row(k)[other]);
      sum += alike.row(k)[other];
    }
    const auto add = [&](auto... values) { (cues.push_back(static_cast<float>(values)), ...); };
    add(log_of(pieces.size()) - 0.7, pieces.size() > 1, log_of(letters.size()) - 2,
        text::is_digit(text[letters.start]), text::is_lower(text[letters.start]));
    add(log_of(pieces.start) - 2, log_of(signals.tokens - pieces.end) - 2, 2 * (log_of(signals.tokens) - 3),
        2 * (log_of(count) - 2));
    add(k > 0 && signals.pieces[k - 1].end == pieces.start,
        k + 1 < count && signals.pieces[k + 1].start == pieces.end,
        std::ranges::count(signals.stems, signals.stems[k]) > 1, 2 * nearest,
        2 * sum / static_cast<float>(count));
  }
  signals.cues = Array::of(cues, count, word_cue_count);
  return signals;
}

ProbeNetwork stored_network(const learning::StoredModel& stored, const encoder::SpanEncoder& encoder) {
  if (!encoder) throw bad_input("a probe model needs an encoder");
  learning::StoredParameters parameters(stored.weights);
  return {stored.recipe, encoder, parameters};
}

}  // namespace

std::vector<WordSignals> WordSignals::read(std::span<const ProbedSentence> sentences,
                                           const encoder::SpanEncoder& encoder) {
  std::vector<WordSignals> all;
  encoder.read(texts_of(sentences), [&](std::size_t i, const encoder::Encoding& encoding) {
    all.push_back(signals_of(sentences[i], encoding, static_cast<Index>(encoder.width())));
  });
  return all;
}

Array pair_signals(const WordSignals& first, const WordSignals& second) {
  const Index rows = std::ssize(first.words), columns = std::ssize(second.words);
  std::vector<Array> parts;
  for (std::size_t layer = 0; layer < first.states.size(); ++layer) {
    const Array cosines = 3 * linear(first.states[layer], second.states[layer]),
                zeros = Array::filled(rows, columns);
    // A word with a better match elsewhere leans less on this one.
    for (const Array& grid : {cosines, zeros + pool_columns(cosines, arrays::Pooling::max),
                              zeros + pool_rows(cosines, arrays::Pooling::max)})
      parts.push_back(reshape(grid + -1.0F, rows * columns, 1));
  }
  const Array rest = parts.emplace_back(Array::unfilled(rows * columns, other_pair_cues));
  for (Index k = 0; k < rows; ++k) {
    const bool repeated = std::ranges::count(second.stems, first.stems[k]) > 0;
    for (Index t = 0; t < columns; ++t) {
      float* cues = rest.row(k * columns + t);
      cues[0] = first.words[k] == second.words[t] ? 1 : 0;
      cues[1] = first.stems[k] == second.stems[t] ? 1 : 0;
      cues[2] = repeated ? 1 : 0;
      cues[3] = log_of(first.tokens - first.pieces[k].end + second.pieces[t].start) - 3;
      cues[4] = 2 * (log_of(first.tokens + second.tokens) - 3.7F);
    }
  }
  return join_columns(parts);
}

ProbeNetwork::ProbeNetwork(const learning::Recipe& recipe, const encoder::SpanEncoder& encoder,
                           learning::Parameters& parameters)
    : dropout_(recipe.number("network.dropout", 0, 0.95)) {
  const Index layers = std::ssize(encoder.layers());
  const Index width = recipe.integer("network.width", 1, 1024),
              narrow = recipe.integer("network.state_width", 1, 1024);
  states_ = {parameters, "states", layers * static_cast<Index>(encoder.width()), narrow};
  words_ = {parameters, "words", narrow + word_cue_count, 2 * width};
  roles_ = {parameters, "roles", 2 * width, 2 * width};
  pairs_ = {parameters, "pairs", pair_cues_per_layer * layers + other_pair_cues, width};
  mixed_ = {parameters, "mixed", width, width};
  out_ = {parameters, "out", width, 1};
}

Array ProbeNetwork::read_words(const Array& states, const Array& cues, Random* random) const {
  return roles_(relu(words_(arrays::join_columns({states_(dropout(states, dropout_, random)), cues}))));
}

Array ProbeNetwork::log_distances(const Array& pairs, const Array& observed, const Array& hidden) const {
  const Index width = observed.columns() / 2;
  const Array sum = pairs_(pairs) + column_slice(observed, 0, width) + column_slice(hidden, width, 2 * width);
  return out_(relu(mixed_(relu(sum))) + sum);
}

FastProbe::FastProbe(const learning::StoredModel& stored, const Options& options)
    : encoder_(stored.encoder, options, stored.recipe.integers("encoder.layers"), encoder::Cache::off),
      network_(stored_network(stored, encoder_)) {}

WordMatrix FastProbe::read(std::span<const ProbedSentence> sentences) const {
  std::vector<WordSignals> signals = WordSignals::read(sentences, encoder_);
  std::vector<Array> roles;
  roles.reserve(signals.size());
  for (const WordSignals& own : signals)
    roles.push_back(network_.read_words(join_columns(own.states), own.cues, nullptr));
  return [this, signals = std::move(signals), roles = std::move(roles)](std::size_t i, std::size_t j) {
    Table table{signals[i].words.size(), signals[j].words.size()};
    if (table.values.empty()) return table;
    arrays::Indexes hidden(table.values.size());
    for (std::size_t cell = 0; cell < hidden.size(); ++cell)
      hidden[cell] = static_cast<Index>(cell % table.columns);
    table.values = exp(network_.log_distances(pair_signals(signals[i], signals[j]), roles[i],
                                              pick_rows(roles[j], hidden)))
                       .values();
    return table;
  };
}

}  // namespace argmine::reviews::pigeon
