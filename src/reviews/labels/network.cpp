#include "reviews/labels/network.h"

#include "learning/trainer.h"
#include "support/errors.h"

namespace argmine::labels {
namespace {

using learning::dropout;
using torch::Tensor;

constexpr float attention_sharpness = 12;

template <typename T>
Tensor view_of(const std::vector<T>& values, torch::IntArrayRef shape) {
  const auto type = c10::CppTypeToScalarType<T>::value;
  return values.empty() ? torch::empty(shape, type)
                        : torch::from_blob(const_cast<T*>(values.data()), shape, type);
}

std::vector<std::int64_t> class_counts(std::size_t side) {
  std::vector<std::int64_t> counts;
  for (const Head& head : heads) {
    if (head.side == side) counts.push_back(std::ssize(head.classes));
  }
  return counts;
}

Tensor sum_of_rows(const Tensor& table, const Tensors::Side& side, const Tensor& values) {
  return std::get<0>(torch::embedding_bag(table, side.rows, side.starts, false, 0, false, values));
}

}  // namespace

Tensors::Tensors(const Input& input, const learning::KeyIndex& features, std::int64_t encoder_width) {
  for (std::size_t s = 0; s < sides.size(); ++s) {
    const SideInput& side = input.sides[s];
    std::vector<std::int64_t> rows;
    std::vector<std::int64_t> starts;
    std::vector<float> values;
    for (std::size_t i = 0; i < side.starts.size(); ++i) {
      starts.push_back(std::ssize(rows));
      const std::int64_t end = i + 1 < side.starts.size() ? side.starts[i + 1] : std::ssize(side.keys);
      for (std::int64_t k = side.starts[i]; k < end; ++k) {
        const auto row = features.find(side.keys[k]);
        if (!row) continue;
        rows.push_back(static_cast<std::int64_t>(*row));
        values.push_back(side.values[k]);
      }
    }
    sides[s] = {view_of(rows, std::ssize(rows)).clone(), view_of(values, std::ssize(values)).clone(),
                view_of(starts, std::ssize(starts)).clone()};
    if (encoder_width == 0) continue;
    if (std::ssize(side.vectors) != std::ssize(starts) * encoder_width)
      throw bad_input("the label model needs an encoder of width {}", encoder_width);
    sides[s].states = view_of(side.states, {std::ssize(side.sentence_of), encoder_width});
    sides[s].sentence_of = view_of(side.sentence_of, std::ssize(side.sentence_of));
    sides[s].vectors = view_of(side.vectors, {std::ssize(starts), encoder_width});
  }
  likeness = view_of(input.likeness, {sides[1].size(), sides[0].size()});
}

Network::Network(const learning::Recipe& recipe, std::int64_t features, std::int64_t encoder_width,
                 Random random)
    : dropout_(recipe.number("network.dropout", 0, 0.9)),
      word_dropout_(recipe.number("network.word_dropout", 0, 0.9)),
      state_dropout_(recipe.number("network.state_dropout", 0, 0.9)) {
  const auto dense = [&](const std::string& name, std::int64_t inputs, std::int64_t outputs) {
    return register_module(name, std::make_shared<learning::Dense>(inputs, outputs, random));
  };
  const auto size = [&](const std::string& key) { return recipe.integer("network." + key, 2, 1024); };
  const std::int64_t width = size("width") / 2 * 2;
  std::int64_t read = size("word_width");
  words_ = register_parameter("words", learning::uniform_weights({features, read}, 0.035, random));
  if (encoder_width > 0) {
    tokens_ = dense("tokens", encoder_width, size("token_width"));
    vectors_ = dense("vectors", encoder_width, size("vector_width"));
    read += 2 * size("token_width") + size("vector_width");
  }
  for (std::size_t s = 0; s < 2; ++s) {
    const std::vector<std::int64_t> counts = class_counts(s);
    const std::int64_t classes = std::reduce(counts.begin(), counts.end());
    input_[s] = dense(fmt::format("input{}", s), read + (s == 0 ? 0 : width + 1), width);
    context_[s] = register_module(fmt::format("context{}", s),
                                  std::make_shared<learning::BiLstm>(width, width / 2, random));
    output_[s] = dense(fmt::format("output{}", s), width, classes);
    linear_[s] = register_parameter(fmt::format("linear{}", s), torch::zeros({features, classes}));
  }
}

std::vector<Tensor> Network::read_sentences(const Tensors::Side& side, Random* random) const {
  std::vector<Tensor> parts = {sum_of_rows(words_, side, dropout(side.values, word_dropout_, random))};
  if (!tokens_) return parts;
  const std::int64_t encoder_width = side.states.size(1);
  // Dropping whole columns of the states is the same as dropping those of the weights, and far cheaper.
  const Tensor kept = dropout(torch::ones({encoder_width}), state_dropout_, random);
  const Tensor tokens = torch::linear(side.states, tokens_->weight * kept, tokens_->bias).relu();
  const Tensor zeros = torch::zeros({side.size(), tokens.size(1)});
  const Tensor counts = torch::bincount(side.sentence_of, {}, side.size()).clamp_min(1).unsqueeze(1);
  parts.push_back(zeros.index_add(0, side.sentence_of, tokens) / counts);
  parts.push_back(0.5 *
                  zeros.scatter_reduce(0, side.sentence_of.unsqueeze(1).expand_as(tokens), tokens, "amax"));
  parts.push_back((*vectors_)(dropout(side.vectors * std::sqrt(encoder_width), state_dropout_, random)));
  return parts;
}

std::array<Tensor, head_count> Network::logits(const Tensors& input, Random* random) const {
  std::array<Tensor, head_count> logits;
  auto* next = logits.begin();
  Tensor context;
  for (std::size_t s = 0; s < 2 && input.sides[s].size() > 0; ++s) {
    const Tensors::Side& side = input.sides[s];
    std::vector<Tensor> parts = read_sentences(side, random);
    if (s == 1) {
      parts.push_back(0.5 * (attention_sharpness * input.likeness).softmax(1).mm(context));
      parts.push_back(3 * input.likeness.amax(1, true) - 1.5);
    }
    const Tensor sentences = (*input_[s])(dropout(torch::cat(parts, 1), dropout_, random));
    context = sentences + (*context_[s])(dropout(sentences, dropout_ / 2, random));
    const Tensor scores = (*output_[s])(dropout(context, dropout_, random)) +
                          sum_of_rows(linear_[s], side, dropout(side.values, word_dropout_, random));
    next = std::ranges::copy(scores.split_with_sizes(class_counts(s), 1), next).out;
  }
  return logits;
}

}  // namespace argmine::labels
