#include "papers/pigeon/tagging/layers.h"

#include "learning/plain_arrays.h"
#include "learning/trainer.h"
#include "support/errors.h"

namespace argmine::reviews::pigeon {
namespace {

std::int64_t even_width(const learning::Recipe& recipe, std::string_view key) {
  const int width = recipe.integer(key, 2, 8192);
  if (width % 2 != 0) throw bad_input("the setting '{}' must be even, for a BiLSTM's two directions", key);
  return width;
}

}  // namespace

Sides split_sides(const Tensor& rows, const Document& document) {
  const auto review = static_cast<std::int64_t>(document.sizes[review_side]);
  return {rows.slice(0, 0, review), rows.slice(0, review)};
}

Tensor cross_entropy(const Tensor& logits, const Tensor& targets) {
  return torch::binary_cross_entropy_with_logits(logits, targets, {}, {}, at::Reduction::Sum);
}

Shape::Shape(const learning::Recipe& recipe)
    : width(even_width(recipe, "network.width")),
      dropout(recipe.number("network.dropout", 0, 0.95)),
      input_dropout(recipe.number("network.input_dropout", 0, 0.95)),
      limited_transitions(recipe.flag("network.limited_transitions")) {}

Perceptron::Perceptron(std::int64_t inputs, std::int64_t hidden, std::int64_t outputs, Random& random)
    : first_(register_module("first", std::make_shared<Dense>(inputs, hidden, random))),
      second_(register_module("second", std::make_shared<Dense>(hidden, outputs, random))) {}

SentenceLstm::SentenceLstm(std::int64_t inputs, const Shape& shape, Random& random)
    : dropout_(shape.input_dropout),
      lstm_(register_module("lstm", std::make_shared<BiLstm>(inputs, shape.width / 2, random))) {}

Tensor SentenceLstm::operator()(const Tensor& vectors, const Document& document, std::size_t first,
                                Random* random) const {
  const Tensor cues = to_tensor(document.cues).narrow(0, static_cast<std::int64_t>(first), vectors.size(0));
  return (*lstm_)(torch::cat({learning::dropout(vectors, dropout_, random), cues}, 1));
}

Sides SentenceLstm::each_side(const Tensor& vectors, const Document& document, Random* random) const {
  Sides states = split_sides(vectors, document);
  for (const std::size_t side : sides)
    states[side] = (*this)(states[side], document, document.rows(side).start, random);
  return states;
}

Crf::Crf(std::int64_t inputs, const Shape& shape, Random& random)
    : dropout_(shape.dropout),
      limits_(transition_limits()),
      emissions_(register_module("emissions", std::make_shared<Dense>(inputs, tag_count, random))),
      transitions_(register_parameter("transitions", torch::zeros({std::ssize(limits_)}))) {
  if (!shape.limited_transitions) std::ranges::fill(limits_, 0.0F);
}

std::vector<float> Crf::transitions() const {
  std::vector<float> scores = limits_;
  const float* learnt = transitions_.const_data_ptr<float>();
  for (std::size_t k = 0; k < scores.size(); ++k) scores[k] += learnt[k];
  return scores;
}

// The forward-backward algorithm runs in plain code. The loss's gradient is the expected counts less the gold
// ones, so the returned tensor is a product with those, moved to the loss's value.
Tensor Crf::loss(const Tensor& states, std::span<const Range> spans, Random& random) const {
  if (states.size(0) == 0) return torch::zeros({});
  const Tensor emissions = (*emissions_)(learning::dropout(states, dropout_, &random)).flatten();
  const std::vector<float> moves = transitions();
  const decoding::Chain chain{tag_count, std::span(emissions.const_data_ptr<float>(), emissions.numel()),
                              moves};
  const decoding::ChainPosterior posterior(chain);
  const std::vector<int> gold = tags_of(spans, chain.steps());
  std::vector<float> of_emissions = posterior.emission_marginals(),
                     of_moves = posterior.transition_marginals();
  int previous = tag_count;
  for (std::size_t step = 0; step < gold.size(); previous = gold[step++]) {
    of_emissions[step * tag_count + gold[step]] -= 1;
    of_moves[previous * (tag_count + 1) + gold[step]] -= 1;
  }
  of_moves[previous * (tag_count + 1) + tag_count] -= 1;
  const Tensor linear =
      emissions.dot(torch::tensor(of_emissions)) + transitions_.dot(torch::tensor(of_moves));
  return linear + (posterior.log_partition() - chain.score(gold) - linear.item<double>());
}

Tagging Crf::tag(const Tensor& states) const {
  return Tagging::of({tag_count, learning::to_vector((*emissions_)(states)), transitions()});
}

Tensor Crf::loss(const Sides& states, const Labels& labels, Random& random) const {
  const Tensor review = loss(states[review_side], labels.arguments[review_side], random);
  return review + loss(states[rebuttal_side], labels.arguments[rebuttal_side], random);
}

Extraction Crf::extract(const Sides& states) const {
  return {{tag(states[review_side]).spans, tag(states[rebuttal_side]).spans}};
}

PairTaggers::PairTaggers(const learning::Recipe& recipe, Random& random)
    : with_edges_(recipe.flag("pair_tagger.edges")),
      by_union_(recipe.text("decoding.pairs") == "union"),
      least_(recipe.number("decoding.least", 0.001, 1)) {
  if (const std::string name = recipe.text("decoding.pairs"); !by_union_ && name != "marginals")
    throw bad_input("the setting 'decoding.pairs' must be union or marginals, not '{}'", name);
  const Shape shape(recipe);
  const std::int64_t width = even_width(recipe, "pair_tagger.width");
  const std::int64_t inputs = 2 * shape.width + static_cast<std::int64_t>(with_edges_ ? EdgeCues::count : 0);
  for (const std::size_t side : sides) {
    lstms_[side] =
        register_module(fmt::format("lstm{}", side), std::make_shared<BiLstm>(inputs, width / 2, random));
    crfs_[side] = register_module(fmt::format("crf{}", side), std::make_shared<Crf>(width, shape, random));
  }
}

Tensor PairTaggers::read(const Sides& states, const EdgeCues& edges, std::size_t side, Range argument) const {
  const Tensor& passage = states[other(side)];
  const Tensor a_k = states[side].slice(0, argument.first, argument.last + 1).mean(0);
  std::vector<Tensor> inputs = {a_k.expand_as(passage), passage};
  if (with_edges_) inputs.push_back(to_tensor(edges.of(side, argument)));
  return (*lstms_[side])(torch::cat(inputs, 1));
}

Tensor PairTaggers::loss(const Sides& states, const EdgeCues& edges, const Labels& labels,
                         Random& random) const {
  Tensor sum = torch::zeros({});
  for (const std::size_t side : sides) {
    for (const Range argument : labels.arguments[side])
      sum = sum +
            crfs_[side]->loss(read(states, edges, side, argument), labels.partners(side, argument), random);
  }
  return sum;
}

void PairTaggers::pair(const Sides& states, const EdgeCues& edges, Extraction& extraction) const {
  Extraction::Partners partners;
  for (const std::size_t side : sides) {
    for (const auto& [argument, probability] : extraction.arguments[side])
      partners[side][argument] = crfs_[side]->tag(read(states, edges, side, argument));
  }
  by_union_ ? extraction.pair_by_union(partners) : extraction.pair_by_marginals(partners, least_);
}

}  // namespace argmine::reviews::pigeon
