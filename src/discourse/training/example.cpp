#include "discourse/training/example.h"

#include <set>

#include "discourse/segmentation.h"
#include "formats/trees/unit_text.h"
#include "learning/torch/trainable.h"

namespace argmine::discourse {

Example::Example(const Model& model, const DiscourseTree& gold, const Reading& reading, std::size_t scheme,
                 torch::Tensor states)
    : scheme_(scheme),
      key_rows_(model.key_rows(reading)),
      states_(std::move(states)),
      layout_(lay_out(reading, formats::input_of(gold).units)) {
  add_starts(gold, reading);
  std::size_t charted = 0;  // the units before this one are in a chart
  for (std::size_t i = 0; i < gold.nodes.size(); ++i) {
    const DiscourseNode& node = gold.nodes[i];
    if (node.first >= charted && node.last - node.first < window_units) {
      add_chart(gold, i);
      charted = node.last + 1;
    }
    if (const auto label = model.schemes[scheme].find(node)) {
      brackets_.push_back({node.first, node.split, node.last + 1});
      labels_.push_back(static_cast<std::int64_t>(*label));
    }
  }
}

void Example::add_starts(const DiscourseTree& gold, const Reading& reading) {
  for (const auto& cut : possible_cuts(reading)) can_start_.push_back(cut ? 1 : 0);
  starts_.resize(can_start_.size());
  for (const DiscourseUnit& unit : gold.units) {
    WordRange range = reading.words_in(unit.span);
    while (range.size() > 0 && reading.words[range.first].punctuation) ++range.first;
    if (range.size() > 0) starts_[range.first] = 1;
  }
}

void Example::add_chart(const DiscourseTree& gold, std::size_t node) {
  Chart chart{gold.nodes[node].first, gold.nodes[node].last + 1 - gold.nodes[node].first};
  if (chart.items < 3) return;
  std::set<FencePair> right;
  for (std::size_t i = node; i < node + chart.items - 1; ++i)
    right.emplace(gold.nodes[i].first, gold.nodes[i].last + 1);
  std::vector<std::size_t> fences(chart.items + 1);
  std::iota(fences.begin(), fences.end(), chart.first);
  std::set<FencePair> spans = right;
  for (const auto& [start, end] : candidate_spans(layout_, fences)) spans.emplace(fences[start], fences[end]);
  chart.spans.assign(spans.begin(), spans.end());
  for (const FencePair& span : spans) chart.gold.push_back(right.contains(span) ? 1 : 0);
  charts_.push_back(std::move(chart));
}

torch::Tensor Example::bracket_loss(const Network& network, const UnitVectors& vectors,
                                    const Chart& chart) const {
  const torch::Tensor scores =
      learning::tensor_of(network.span_scores(vectors, layout_, chart.spans)).flatten();
  const std::vector<float> values = learning::to_vector(scores);
  decoding::SpanChart table(chart.items, decoding::SpanChart::forbidden);
  for (std::size_t i = 0; i < values.size(); ++i) {
    table.at(chart.spans[i].first - chart.first, chart.spans[i].second - chart.first) = values[i];
  }
  const decoding::ChartMarginals marginals = decoding::span_marginals(table);
  std::vector<float> expected;
  expected.reserve(values.size());
  for (const auto& [start, end] : chart.spans) {
    expected.push_back(
        static_cast<float>(marginals.probabilities.at(start - chart.first, end - chart.first)));
  }
  // The marginals are the gradient of the log partition, so autograd need not follow the chart.
  const torch::Tensor slope = scores.dot(torch::tensor(expected));
  return slope - slope.detach() + marginals.log_partition - scores.dot(torch::tensor(chart.gold));
}

torch::Tensor Example::loss(const Model& model, Random& random) const {
  const Network& network = *model.network;
  // Hiding words teaches the network to lean on endings, context and the encoder, as it must for new words.
  const double hidden_share = model.recipe.number("network.word_dropout", 0, 1);
  std::vector<std::int64_t> rows = key_rows_;
  for (std::size_t at = 0; at < rows.size(); at += std::tuple_size_v<WordKeys>) {
    if (random.chance(hidden_share)) std::fill_n(&rows[at], identity_keys, 0);
  }
  NetworkInput input{std::move(rows), {}, static_cast<std::int64_t>(scheme_)};
  if (encoded()) input.states = network.standardise(learning::array_of(states_.to(torch::kFloat32)));

  const arrays::Array word_vectors = network.read_words(input, &random);
  torch::Tensor total = model.recipe.number("training.segmentation_weight") *
                        torch::binary_cross_entropy_with_logits(
                            learning::tensor_of(network.start_scores(word_vectors, &random)).flatten(),
                            torch::tensor(starts_), torch::tensor(can_start_), {}, at::Reduction::Sum);
  if (brackets_.empty()) return total;
  const UnitVectors vectors = network.read_units(input, word_vectors, layout_, &random);
  for (const Chart& chart : charts_) total = total + bracket_loss(network, vectors, chart);
  const torch::Tensor scores = learning::tensor_of(
      labels_of(network.label_scores(vectors, layout_, brackets_, &random), model.schemes[scheme_]));
  return total + torch::cross_entropy_loss(scores, torch::tensor(labels_), {}, at::Reduction::Sum);
}

}  // namespace argmine::discourse
