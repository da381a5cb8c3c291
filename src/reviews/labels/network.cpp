#include "reviews/labels/network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/errors.h"

namespace argmine::labels {
namespace {

using arrays::Array;

constexpr float attention_sharpness = 12;

std::vector<std::int64_t> class_counts(std::size_t side) {
  std::vector<std::int64_t> counts;
  for (const Head& head : heads) {
    if (head.side == side) counts.push_back(std::ssize(head.classes));
  }
  return counts;
}

Array sum_of_rows(const learning::Embeddings& table, arrays::Bags features, double dropped, Random* random) {
  arrays::drop_out(features.weights, dropped, random);
  return table(std::move(features));
}

}  // namespace

InputArrays::InputArrays(const Input& input, const learning::KeyIndex& features, std::int64_t encoder_width) {
  for (std::size_t s = 0; s < sides.size(); ++s) {
    const SideInput& side = input.sides[s];
    for (std::size_t i = 0; i < side.starts.size(); ++i) {
      sides[s].features.open();
      const std::int64_t end = i + 1 < side.starts.size() ? side.starts[i + 1] : std::ssize(side.keys);
      for (std::int64_t k = side.starts[i]; k < end; ++k) {
        if (const auto row = features.find(side.keys[k]))
          sides[s].features.add(static_cast<std::int64_t>(*row), side.values[k]);
      }
    }
    if (encoder_width == 0) continue;
    if (std::ssize(side.vectors) != sides[s].size() * encoder_width)
      throw bad_input("the label model needs an encoder of width {}", encoder_width);
    sides[s].states = Array::view(side.states, std::ssize(side.sentence_of), encoder_width);
    sides[s].sentence_of = side.sentence_of;
    sides[s].vectors = Array::view(side.vectors, sides[s].size(), encoder_width);
  }
  likeness = Array::view(input.likeness, sides[1].size(), sides[0].size());
}

Network::Network(const learning::Recipe& recipe, std::int64_t features, std::int64_t encoder_width,
                 learning::Parameters& parameters)
    : dropout_(recipe.number("network.dropout", 0, 0.9)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.9)),
      state_dropout_(recipe.number("network.state_dropout", 0, 0.9)) {
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return learning::Linear(parameters, name, inputs, outputs);
  };
  const auto size = [&](const std::string& key) { return recipe.integer("network." + key, 2, 1024); };
  const std::int64_t width = size("width") / 2 * 2;
  std::int64_t read = size("word_width");
  words_ = parameters.embeddings("words", features, read, 0.035);
  if (encoder_width > 0) {
    tokens_ = dense("tokens", encoder_width, size("token_width"));
    vectors_ = dense("vectors", encoder_width, size("vector_width"));
    read += 2 * size("token_width") + size("vector_width");
  }
  for (std::size_t s = 0; s < 2; ++s) {
    const std::vector<std::int64_t> counts = class_counts(s);
    const std::int64_t classes = std::reduce(counts.begin(), counts.end());
    input_[s] = dense(fmt::format("input{}", s), read + (s == 0 ? 0 : width + 1), width);
    context_[s] = {parameters, fmt::format("context{}", s), width, width / 2};
    output_[s] = dense(fmt::format("output{}", s), width, classes);
    linear_[s] = parameters.embeddings(fmt::format("linear{}", s), features, classes, 0);
  }
}

std::vector<Array> Network::read_sentences(const InputArrays::Side& side, Random* random) const {
  std::vector<Array> parts = {sum_of_rows(words_, side.features, word_dropout_, random)};
  if (!tokens_) return parts;
  const std::int64_t encoder_width = side.states.columns();
  // Dropping whole columns of the states is the same as dropping those of the weights, and far cheaper.
  const Array weight = random == nullptr ? tokens_.weight
                                         : tokens_.weight * dropout(Array::filled(1, encoder_width, 1),
                                                                    state_dropout_, random);
  const Array tokens = relu(linear(side.states, weight, tokens_.bias));
  const Array counts = sum_by(Array::filled(tokens.rows(), 1, 1), side.sentence_of, side.size());
  parts.push_back(sum_by(tokens, side.sentence_of, side.size()) / clamp(counts, 1, INFINITY));
  parts.push_back(0.5F * max_by(tokens, side.sentence_of, side.size()));
  parts.push_back(
      vectors_(dropout(std::sqrt(static_cast<float>(encoder_width)) * side.vectors, state_dropout_, random)));
  return parts;
}

std::array<Array, head_count> Network::logits(const InputArrays& input, Random* random) const {
  std::array<Array, head_count> logits;
  auto* next = logits.begin();
  Array context;
  for (std::size_t s = 0; s < 2 && input.sides[s].size() > 0; ++s) {
    const InputArrays::Side& side = input.sides[s];
    std::vector<Array> parts = read_sentences(side, random);
    if (s == 1) {
      parts.push_back(0.5F * product(softmax(attention_sharpness * input.likeness), context));
      parts.push_back(3 * pool_columns(input.likeness, arrays::Pooling::max) + -1.5F);
    }
    const Array sentences = input_[s](dropout(join_columns(parts), dropout_, random));
    context = sentences + context_[s](dropout(sentences, dropout_ / 2, random));
    const Array deep = output_[s](dropout(context, dropout_, random));
    const Array scores = deep + sum_of_rows(linear_[s], side.features, word_dropout_, random);
    for (std::int64_t first = 0; const std::int64_t count : class_counts(s)) {
      *next++ = column_slice(scores, first, first + count);
      first += count;
    }
  }
  return logits;
}

}  // namespace argmine::labels
