#include "papers/pigeon/tagging/layers.h"

#include "learning/torch/lstm.h"
#include "learning/torch/tensors.h"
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

Tensor sentence_cosines(const Tensor& vectors, const Document& document) {
  const Tensor centred = vectors.detach() - vectors.detach().mean(0);
  const Sides units = split_sides(centred / (centred.norm(2, 1, true) + 1e-6), document);
  return units[review_side].mm(units[rebuttal_side].t());
}

Tensor range_mask(std::span<const Range> ranges, std::int64_t sentences) {
  return to_tensor(Table::of(ranges.size(), sentences,
                             [&](std::size_t k, std::size_t i) { return ranges[k].touches({i, i}); }));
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
Tensor Crf::loss(const Tensor& states, std::span<const std::vector<Range>> spans, Random& random) const {
  if (states.size(0) == 0) return torch::zeros({});
  const Tensor emissions = (*emissions_)(learning::dropout(states, dropout_, &random)).flatten();
  const std::vector<float> moves = transitions();
  const std::size_t each = emissions.numel() / spans.size();
  std::vector<float> of_emissions, of_moves(moves.size());
  double loss = 0;
  for (const std::vector<Range>& own : spans) {
    const std::size_t first = of_emissions.size();
    const decoding::Chain chain{tag_count, std::span(emissions.const_data_ptr<float>() + first, each), moves};
    const decoding::ChainPosterior posterior(chain);
    const std::vector<int> gold = tags_of(own, chain.steps());
    std::ranges::copy(posterior.emission_marginals(), std::back_inserter(of_emissions));
    std::ranges::transform(of_moves, posterior.transition_marginals(), of_moves.begin(), std::plus());
    int previous = tag_count;
    for (std::size_t step = 0; step < gold.size(); previous = gold[step++]) {
      of_emissions[first + step * tag_count + gold[step]] -= 1;
      of_moves[previous * (tag_count + 1) + gold[step]] -= 1;
    }
    of_moves[previous * (tag_count + 1) + tag_count] -= 1;
    loss += posterior.log_partition() - chain.score(gold);
  }
  const Tensor linear =
      emissions.dot(torch::tensor(of_emissions)) + transitions_.dot(torch::tensor(of_moves));
  return linear + (loss - linear.item<double>());
}

Tagging Crf::tag(const Tensor& states, double eagerness) const {
  const Tensor emissions = (*emissions_)(states).detach();
  for (const Tag opening : {begin_tag, single_tag}) emissions.select(1, opening).add_(eagerness);
  return Tagging::of({tag_count, learning::to_vector(emissions), transitions()});
}

Tensor Crf::loss(const Sides& states, const Labels& labels, Random& random) const {
  const Tensor review = loss(states[review_side], {&labels.arguments[review_side], 1}, random);
  return review + loss(states[rebuttal_side], {&labels.arguments[rebuttal_side], 1}, random);
}

Extraction Crf::extract(const Sides& states) const {
  return {{tag(states[review_side]).spans, tag(states[rebuttal_side]).spans}};
}

PairTaggers::PairTaggers(const learning::Recipe& recipe, Random& random)
    : with_edges_(recipe.flag("pair_tagger.edges")),
      with_cosines_(with_edges_ && recipe.flag("pair_tagger.cosines")),
      by_union_(recipe.text("decoding.pairs") == "union"),
      least_(recipe.number("decoding.least", 0.001, 1)),
      eagerness_(recipe.number("decoding.eagerness", 0, 100)) {
  if (const std::string name = recipe.text("decoding.pairs"); !by_union_ && name != "marginals")
    throw bad_input("the setting 'decoding.pairs' must be union or marginals, not '{}'", name);
  const Shape shape(recipe);
  const std::int64_t width = even_width(recipe, "pair_tagger.width");
  const std::int64_t inputs =
      2 * shape.width + static_cast<std::int64_t>(EdgeCues::count) * (with_cosines_ ? 2
                                                                      : with_edges_ ? 1
                                                                                    : 0);
  for (const std::size_t side : sides) {
    lstms_[side] =
        register_module(fmt::format("lstm{}", side), std::make_shared<BiLstm>(inputs, width / 2, random));
    crfs_[side] = register_module(fmt::format("crf{}", side), std::make_shared<Crf>(width, shape, random));
  }
}

std::vector<EdgeCues> PairTaggers::cues(Table edges, const Tensor& vectors, const Document& document) const {
  std::vector<EdgeCues> all;
  if (with_edges_) all.emplace_back(std::move(edges));
  if (with_cosines_) all.emplace_back(to_table(sentence_cosines(vectors, document).relu()));
  return all;
}

// The input is [a_k, Z_j, cues], and each part's share of the gates is computed once.
Tensor PairTaggers::read(const Sides& states, std::span<const EdgeCues> cues, std::size_t side,
                         std::span<const Range> arguments) const {
  const Tensor& passage = states[other(side)];
  const Dense& gates = *lstms_[side]->gates;
  const std::int64_t width = passage.size(1);
  const std::vector<Tensor> weights =
      gates.weight.split_with_sizes({width, width, gates.weight.size(1) - 2 * width}, 1);
  const Tensor mask = range_mask(arguments, states[side].size(0));
  const Tensor a_k = (mask / mask.sum(1, true)).mm(states[side]);
  Tensor sum = (torch::linear(a_k, weights[0], gates.bias).unsqueeze(1) + torch::linear(passage, weights[1]))
                   .flatten(0, 1);
  std::vector<Tensor> seen;
  for (const EdgeCues& own : cues) {
    Table rows{arguments.size() * passage.size(0), EdgeCues::count, {}};
    for (const Range argument : arguments)
      std::ranges::copy(own.of(side, argument).values, std::back_inserter(rows.values));
    seen.push_back(to_tensor(rows));
  }
  if (!seen.empty()) sum = sum.addmm(torch::cat(seen, 1), weights[2].t());
  return learning::lstm_steps(sum, lstms_[side]->recurrent, std::vector(arguments.size(), passage.size(0)));
}

Tensor PairTaggers::loss(const Sides& states, std::span<const EdgeCues> cues, const Labels& labels,
                         Random& random) const {
  Tensor sum = torch::zeros({});
  for (const std::size_t side : sides) {
    std::vector<std::vector<Range>> partners;
    for (const Range argument : labels.arguments[side]) partners.push_back(labels.partners(side, argument));
    if (!partners.empty())
      sum = sum + crfs_[side]->loss(read(states, cues, side, labels.arguments[side]), partners, random);
  }
  return sum;
}

void PairTaggers::pair(const Sides& states, std::span<const EdgeCues> cues, Extraction& extraction) const {
  Extraction::Partners partners;
  for (const std::size_t side : sides) {
    for (const auto& [argument, probability] : extraction.arguments[side])
      partners[side][argument] =
          crfs_[side]->tag(read(states, cues, side, {&argument, 1}), by_union_ ? eagerness_ : 0);
  }
  by_union_ ? extraction.pair_by_union(partners) : extraction.pair_by_marginals(partners, least_);
}

Threshold PairTaggers::threshold() const {
  return by_union_ ? Threshold{"decoding.eagerness", {0, 0.5, 1, 1.5, 2, 2.5, 3}}
                   : Threshold{"decoding.least", {0.1, 0.15, 0.2, 0.25, 0.3, 0.4}};
}

}  // namespace argmine::reviews::pigeon
