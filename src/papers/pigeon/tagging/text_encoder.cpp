#include "papers/pigeon/tagging/text_encoder.h"

#include "encoder/devices.h"
#include "learning/torch/tensors.h"
#include "support/errors.h"

namespace argmine::reviews::pigeon {
namespace {

using Kind = encoder::Tuning::Kind;
using torch::Tensor;

constexpr std::string_view change_prefix = "encoder_change.";
// Bounds the memory of attention on a long document.
constexpr std::size_t windows_at_once = 32;

encoder::Tuning read_tuning(const learning::Recipe& recipe) {
  const std::string name = recipe.text("encoder.tuning");
  if (name != "frozen" && name != "whole" && name != "lora")
    throw bad_input("the setting 'encoder.tuning' must be frozen, whole or lora, not '{}'", name);
  return {.kind = name == "frozen" ? Kind::frozen : name == "whole" ? Kind::whole : Kind::lora};
}

learning::Tensors trainable(const torch::nn::Module& module) {
  return learning::trained_tensors(module, std::string(change_prefix));
}

Tensor means_of(std::vector<Tensor> sentences) {
  for (Tensor& tokens : sentences) tokens = tokens.sum(0) / std::max<std::int64_t>(1, tokens.size(0));
  return torch::stack(sentences);
}

}  // namespace

Tensor to_tensor(const Table& table) {
  Tensor tensor =
      torch::empty({static_cast<std::int64_t>(table.rows), static_cast<std::int64_t>(table.columns)});
  std::ranges::copy(table.values, tensor.data_ptr<float>());
  return tensor;
}

Table to_table(const Tensor& matrix) {
  return {static_cast<std::size_t>(matrix.size(0)), static_cast<std::size_t>(matrix.size(1)),
          learning::to_vector(matrix)};
}

TextEncoder::TextEncoder(const learning::Recipe& recipe, const Reader& reader, const Options& options)
    : reader_(reader), tuning_(read_tuning(recipe)) {
  if (tuning_.kind == Kind::frozen) return;
  encoder::check_device(options.device);
  torch::manual_seed(recipe.integer("seed"));  // for LoRA's first weights
  tuned_ = std::make_shared<encoder::Transformer>(reader.encoder().checkpoint(), reader.encoder().layer(),
                                                  tuning_);
  tuned_->to(torch::Device(options.device));
  tuned_->eval();
}

std::vector<Tensor> TextEncoder::run_tuned(const Windows& windows) const {
  std::vector<Tensor> kept = {torch::empty({0, width()})};
  for (std::size_t first = 0; first < windows.sequences.size(); first += windows_at_once) {
    const std::size_t count = std::min(windows_at_once, windows.sequences.size() - first);
    const auto padded = tuned_->pad(std::span(windows.sequences).subspan(first, count));
    const std::vector<Tensor> states = tuned_->forward(padded).back().cpu().unbind();
    for (std::size_t i = 0; i < count; ++i)
      kept.push_back(states[i].slice(0, windows.kept[first + i].start, windows.kept[first + i].end));
  }
  return torch::cat(kept).split_with_sizes(windows.lengths);
}

Tensor TextEncoder::sentences(const Document& document) const {
  return tuned_ ? means_of(tokens(document)) : to_tensor(document.vectors);
}

std::vector<Tensor> TextEncoder::tokens(const Document& document) const {
  if (tuned_) return run_tuned(reader_.encoder().alone(document.sentences));
  std::vector<Tensor> states;
  for (encoder::Encoding& sentence : reader_.encoder().states().read(document.sentences))
    states.push_back(
        to_tensor({sentence.tokens.size(), reader_.encoder().width(), std::move(sentence.states.front())}));
  return states;
}

Tensor TextEncoder::after_query(const std::string& query, const Document& document, std::size_t side,
                                int window) const {
  const Span rows = document.rows(side);
  const Windows windows = reader_.encoder().after_query(
      query, std::span(document.sentences).subspan(rows.start, rows.size()), window);
  return tuned_ ? means_of(run_tuned(windows)) : to_tensor(reader_.encoder().sentence_vectors(windows));
}

learning::Tensors TextEncoder::published() const {
  learning::Tensors weights =
      trainable(encoder::Transformer(reader_.encoder().checkpoint(), reader_.encoder().layer(), tuning_));
  if (tuning_.kind == Kind::lora) {
    for (const auto& [name, weight] : weights) weight.zero_();
  }
  return weights;
}

learning::Weights TextEncoder::changes() const {
  if (!tuned_) return {};
  learning::Tensors changes = published();
  for (const auto& [name, weight] : trainable(*tuned_)) changes[name] = weight.cpu() - changes[name];
  return learning::to_weights(changes);
}

void TextEncoder::add_changes(const learning::Weights& stored) {
  if (!tuned_) return;
  const learning::Tensors targets = trainable(*tuned_);
  learning::copy_weights(stored, targets);
  for (const auto& [name, weight] : published()) targets.at(name).add_(weight.to(targets.at(name).device()));
}

}  // namespace argmine::reviews::pigeon
