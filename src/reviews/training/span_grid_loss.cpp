#include "reviews/training/span_grid_loss.h"

#include "decoding/semi_markov.h"
#include "learning/torch/backend.h"
#include "reviews/span_grid/candidates.h"

namespace argmine::reviews {
namespace {

using learning::tensor_of;
using torch::Tensor;

constexpr double least_candidate = 0.08;

struct SpanLoss {
  Tensor loss;
  std::vector<float> marginals;
  std::array<std::vector<Range>, 2> gold;  // where the bounds were open, the likeliest ones
};

// The CRF's negative log-likelihood, summed over all bounds that the labels allow. Its gradient is the
// model's marginals less the labels', so that is what the returned tensor is built from.
SpanLoss span_loss(const Tensor& scores, const Prepared& example, double teacher_weight) {
  const std::size_t longest = scores.size(1);
  const std::span<const float> values(scores.const_data_ptr<float>(), scores.numel());
  decoding::SpanMarginals model = decoding::semi_markov_marginals(values, longest);
  std::vector<float> target(values.size());
  SpanLoss result;
  double loss = model.log_partition;
  for (const std::size_t side : {review_side, rebuttal_side}) {
    const std::size_t offset = side == review_side ? 0 : example.features.review;
    const auto index = [&](Range range) { return (offset + range.first) * longest + range.size() - 1; };
    for (const GoldSpan& span : example.spans[side]) {
      std::vector<Range> allowed;
      for (std::size_t first = span.range.first; first <= span.latest_first; ++first) {
        for (std::size_t last = std::max(first, span.earliest_last); last <= span.range.last; ++last)
          allowed.push_back({first, last});
      }
      result.gold[side].push_back(
          std::ranges::max(allowed, {}, [&](Range range) { return values[index(range)]; }));
      const double best = values[index(result.gold[side].back())];
      double sum = 0;
      for (const Range range : allowed) sum += std::exp(values[index(range)] - best);
      for (const Range range : allowed)
        target[index(range)] = static_cast<float>(std::exp(values[index(range)] - best) / sum);
      loss -= best + std::log(sum);
    }
  }
  for (std::size_t k = 0; k < example.teacher_marginals.size(); ++k) {
    target[k] = std::lerp(target[k], example.teacher_marginals[k], static_cast<float>(teacher_weight));
  }
  for (std::size_t k = 0; k < target.size(); ++k) target[k] = model.probabilities[k] - target[k];
  const Tensor linear = scores.flatten().clamp_min(-1e4).dot(torch::tensor(target));
  result.loss = linear - linear.detach() + loss;
  result.marginals = std::move(model.probabilities);
  return result;
}

Tensor cross_entropy(const Tensor& logits, const Table& targets) {
  return torch::binary_cross_entropy_with_logits(logits, torch::tensor(targets.values).view_as(logits), {},
                                                 {}, at::Reduction::None);
}

// Everything that needs the grid. The links and the answered head see the gold spans, then the predicted
// ones.
Tensor grid_loss(const SpanGrid& network, const SpanGrid::State& state, const Prepared& example,
                 const SpanLoss& spans, const LossWeights& weights) {
  const Features& features = example.features;
  const auto& [gold_points, gold_replies] = spans.gold;
  std::set<std::pair<Range, Range>> pairs;
  Table cells{features.review, features.rebuttal};
  for (const auto& [point, reply] : example.links) {
    pairs.emplace(gold_points[point], gold_replies[reply]);
    for (std::size_t i = gold_points[point].first; i <= gold_points[point].last; ++i) {
      std::fill_n(&cells(i, gold_replies[reply].first), gold_replies[reply].size(), 1.0F);
    }
  }
  Tensor loss = cross_entropy(tensor_of(network.cell_logits(state)), cells).sum() *
                (weights.cells / std::sqrt(std::max(features.review, features.rebuttal)));

  const Candidates predicted =
      Candidates::select(spans.marginals, features.review, features.rebuttal, least_candidate);
  std::array<std::vector<Range>, 2> ranges = spans.gold;
  for (const std::size_t side : {review_side, rebuttal_side}) {
    if (side == review_side || weights.predicted_links > 0)
      ranges[side].insert(ranges[side].end(), predicted.ranges[side].begin(), predicted.ranges[side].end());
  }
  const auto& [points, replies] = ranges;
  if (points.empty()) return loss;

  std::vector<float> point_weights(gold_points.size(), 0.5F);
  for (const float probability : predicted.probabilities[review_side])
    point_weights.push_back(probability / 2);
  const Table answered = Table::of(points.size(), 1, [&](std::size_t i, std::size_t) {
    return std::ranges::any_of(pairs,
                               [&](const auto& pair) { return pair.first.touches(ranges[review_side][i]); });
  });
  loss = loss + weights.answered *
                    cross_entropy(tensor_of(network.answered_logits(state, points)).flatten(), answered)
                        .dot(torch::tensor(point_weights));
  if (replies.empty()) return loss;

  const Table linked = Table::of(points.size(), replies.size(), [&](std::size_t i, std::size_t j) {
    return pairs.contains({ranges[review_side][i], ranges[rebuttal_side][j]});
  });
  const Tensor logits = tensor_of(network.link_logits(state, points, replies));
  const std::int64_t rows = std::ssize(gold_points);
  const std::int64_t columns = std::ssize(gold_replies);
  loss = loss + cross_entropy(logits, linked).slice(0, 0, rows).slice(1, 0, columns).sum();
  if (weights.predicted_links == 0) return loss;

  // The decoder's own score of a pair, against whether it is exactly right.
  const Tensor both = torch::tensor(predicted.probabilities[review_side], torch::kFloat32)
                          .outer(torch::tensor(predicted.probabilities[rebuttal_side], torch::kFloat32));
  const Tensor probabilities =
      (both * logits.slice(0, rows).slice(1, columns).sigmoid()).clamp(1e-6, 1 - 1e-4);
  const Tensor exact = torch::tensor(linked.values).view_as(logits).slice(0, rows).slice(1, columns);
  return loss +
         weights.predicted_links * torch::binary_cross_entropy(probabilities, exact, {}, at::Reduction::Sum);
}

}  // namespace

Prepared Prepared::from(const Example& example, const FeatureReader& reader, std::size_t longest) {
  Prepared prepared{
      reader.read(example.passages[review_side], example.passages[rebuttal_side], example.labelling)};
  prepared.mismatch = example.mismatch;
  std::array<std::multimap<std::size_t, std::size_t>, 2> pieces;
  for (const std::size_t side : {review_side, rebuttal_side}) {
    const std::size_t offset = side == review_side ? 0 : prepared.features.review;
    for (std::size_t k = 0; k < example.spans[side].size(); ++k) {
      const GoldSpan& span = example.spans[side][k];
      for (std::size_t first = span.range.first; first <= span.range.last; first += longest) {
        const Range range{first, std::min(span.range.last, first + longest - 1)};
        // An argument that the network may not predict is not learnt.
        const auto flags =
            prepared.features.substantial.begin() + static_cast<std::ptrdiff_t>(offset + first);
        if (std::count(flags, flags + static_cast<std::ptrdiff_t>(range.size()), true) == 0) continue;
        pieces[side].emplace(k, prepared.spans[side].size());
        prepared.spans[side].push_back(range == span.range ? span : GoldSpan{range, range.first, range.last});
      }
    }
    prepared.kinds.insert(prepared.kinds.end(), example.kinds[side].begin(), example.kinds[side].end());
  }
  for (const auto& [point, reply] : example.links) {
    for (auto [p, p_end] = pieces[review_side].equal_range(point); p != p_end; ++p) {
      for (auto [r, r_end] = pieces[rebuttal_side].equal_range(reply); r != r_end; ++r)
        prepared.links.emplace_back(p->second, r->second);
    }
  }
  return prepared;
}

LossWeights LossWeights::from(const learning::Recipe& recipe) {
  return {recipe.number("loss.cells"),           recipe.number("loss.answered"),
          recipe.number("loss.predicted_links"), recipe.number("loss.kinds"),
          recipe.number("loss.teacher", 0, 1),   recipe.number("loss.mismatch")};
}

Tensor span_grid_loss(const SpanGrid& network, const Prepared& example, const LossWeights& weights,
                      Random& random) {
  const SpanGrid::State state = network.read(example.features, &random);
  const SpanLoss spans =
      span_loss(tensor_of(network.span_scores(state, example.features)), example, weights.teacher);
  Tensor loss = spans.loss;
  if (state.grid) loss = loss + grid_loss(network, state, example, spans, weights);
  if (const arrays::Array logits = network.mismatch_logits(state))
    loss = loss -
           weights.mismatch * tensor_of(log_softmax(logits))[0][static_cast<std::int64_t>(example.mismatch)];
  if (weights.kinds > 0 && std::ranges::any_of(example.kinds, [](std::int64_t kind) { return kind >= 0; })) {
    loss = loss + weights.kinds * torch::cross_entropy_loss(tensor_of(network.kind_logits(state)),
                                                            torch::tensor(example.kinds), {},
                                                            at::Reduction::Sum, /*ignore_index=*/-1);
  }
  return loss;
}

}  // namespace argmine::reviews
