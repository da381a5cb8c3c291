#include "papers/dbap/network.h"

#include "decoding/arborescence.h"
#include "encoder/hub/snapshot.h"
#include "encoder/plain/transformer.h"
#include "learning/torch/tensors.h"
#include "papers/dbap/unit_encoder.h"
#include "support/errors.h"

namespace argmine::trees::dbap {
namespace {

using torch::Tensor;

// Finite, as the decoder needs, and too low for any head to be chosen.
constexpr double impossible = -1e4;

Tensor indices(const std::vector<std::int64_t>& values, const Tensor& like) {
  return torch::tensor(values, torch::kInt64).to(like.device());
}

Tensor with_ones(const Tensor& rows) { return torch::constant_pad_nd(rows, {0, 1}, 1); }

// A head's column among a text's scores. The root's is 0.
std::int64_t column_of(std::optional<std::size_t> head) {
  return head ? static_cast<std::int64_t>(*head) + 1 : 0;
}

// A batch as texts x units x heads, padded to its longest text.
struct Layout {
  explicit Layout(std::span<const Input> texts) {
    for (const Input& text : texts) longest = std::max(longest, std::ssize(text.example->units));
    const std::int64_t heads = longest + 1;
    rows.resize(texts.size() * heads);
    barred = torch::ones({std::ssize(texts), longest, heads}, torch::kBool);
    along = torch::zeros({std::ssize(texts), longest, heads}, torch::kInt64);
    against = torch::zeros_like(along);
    for (std::int64_t text = 0; text < std::ssize(texts); ++text) add(text, texts[text]);
  }

  void add(std::int64_t text, const Input& input) {
    auto barred_cells = barred.accessor<bool, 3>()[text];
    auto along_cells = along.accessor<std::int64_t, 3>()[text];
    auto against_cells = against.accessor<std::int64_t, 3>()[text];
    const std::vector<DiscourseUnit>& units = input.example->units;
    for (std::int64_t unit = 0; unit < std::ssize(units); ++unit) {
      places.push_back(text * longest + unit);
      rows[text * (longest + 1) + unit + 1] = std::ssize(places);
      for (std::int64_t head = 0; head <= std::ssize(units); ++head)
        barred_cells[unit][head] = head == unit + 1;
      const std::int64_t head = column_of(units[unit].head);
      along_cells[unit][head] = input.relations[unit];
      if (head > 0) against_cells[head - 1][unit + 1] = input.relations[unit];
    }
  }

  std::int64_t longest = 0;
  std::vector<std::int64_t> rows;    // texts x heads: each one's hidden state, where the root's is the first
  std::vector<std::int64_t> places;  // of the real units among texts x units
  Tensor barred, along, against;
};

// Each unit's head among the hidden states.
void add_head_rows(const std::vector<Arc>& arcs, std::vector<std::int64_t>& rows) {
  const std::int64_t first = std::ssize(rows);
  for (const Arc& arc : arcs) rows.push_back(arc.head ? first + column_of(arc.head) : 0);
}

// `scores` has a row for each unit, of `columns` log probabilities.
std::vector<Arc> best_heads(std::span<const float> scores, std::size_t units, std::size_t columns) {
  std::vector<float> square(units * units);
  for (std::size_t unit = 0; unit < units; ++unit) {
    for (std::size_t head = 0; head < units; ++head)
      square[unit * units + head] = scores[unit * columns + (head == unit ? 0 : head + 1)];
  }
  std::vector<Arc> arcs;
  for (const std::optional<std::size_t> head : decoding::best_arborescence(square, units))
    arcs.push_back({head, Label::claim, std::exp(scores[arcs.size() * columns + column_of(head)])});
  return arcs;
}

}  // namespace

DiscourseCoefficients::DiscourseCoefficients(Coefficients kind, std::int64_t relations) : kind_(kind) {
  const std::int64_t directions = kind == Coefficients::both_directions ? 2 : 1;
  weights = register_parameter(
      "weights", torch::full({directions, kind == Coefficients::adjacency ? 1 : relations}, 0.1));
  biases = register_parameter("biases", torch::tensor({1.0F, 0.5F}).narrow(0, 0, directions).clone());
}

Tensor DiscourseCoefficients::operator()(const Tensor& along, const Tensor& against) const {
  if (kind_ == Coefficients::adjacency) return weights[0] * (along > 0) + biases;
  const Tensor none = torch::zeros_like(biases).unsqueeze(1);
  const Tensor table =
      torch::relu6(torch::cat({none, weights, weights.mean(1, true)}, 1) + biases.unsqueeze(1));
  const Tensor forward = table[0].take(along);
  return kind_ == Coefficients::both_directions ? forward + table[1].take(against) : forward;
}

void DiscourseCoefficients::constrain(double most) {
  const torch::NoGradGuard no_gradients;
  weights.clamp_max_(most);
  biases.clamp_min_(0.1);
}

Network::Network(const learning::Recipe& recipe, std::int64_t width, std::int64_t relations,
                 const encoder::Snapshot& snapshot)
    : settings_(recipe),
      arc_width_(recipe.integer("network.arc_width", 1, 4096)),
      label_width_(recipe.integer("network.label_width", 1, 4096)),
      input_dropout_(recipe.number("network.input_dropout", 0, 0.99)),
      dropout_(recipe.number("network.dropout", 0, 0.99)) {
  Random random({static_cast<std::uint64_t>(recipe.integer("seed"))});
  if (settings_.tuning != Tuning::frozen) {
    using Kind = encoder::Tuning::Kind;
    const encoder::Checkpoint checkpoint(snapshot.folder);
    layers_ = checkpoint.architecture().resolve_layers(recipe.integers("encoder.layers"));
    frozen_layer_ = last_frozen_layer(recipe, layers_);
    torch::manual_seed(random.next());  // for LoRA's first weights
    const encoder::Tuning tuning{settings_.tuning == Tuning::lora ? Kind::lora : Kind::whole,
                                 recipe.integer("encoder.first_tuned_layer"),
                                 recipe.integer("encoder.lora_rank", 1, 1024)};
    encoder_ = register_module(
        "encoder", std::make_shared<encoder::Transformer>(checkpoint, std::ranges::max(layers_), tuning));
    width = checkpoint.architecture().width * std::ssize(layers_);
  }
  root_ = register_parameter("root", learning::uniform_weights({1, width}, 1, random));
  feed_forward_ = register_module(
      "feed_forward", std::make_shared<learning::Dense>(width, 2 * (arc_width_ + label_width_), random));
  // The last row and column are the linear terms, and their corner is the bias. That starts well above 0,
  // where the ReLU lets every arc learn and the coefficients have something to multiply.
  Tensor arc_weights = learning::uniform_weights({arc_width_ + 1, arc_width_ + 1}, 1.0 / arc_width_, random);
  arc_weights[arc_width_][arc_width_] = recipe.number("network.arc_bias", 0, 100);
  arc_weights_ = register_parameter("arc_weights", arc_weights);
  label_weights_ = register_parameter(
      "label_weights", learning::uniform_weights({label_width_ + 1, label_count * (label_width_ + 1)},
                                                 1.0 / label_width_, random));
  if (settings_.coefficients != Coefficients::none) {
    coefficients = register_module(
        "coefficients", std::make_shared<DiscourseCoefficients>(settings_.coefficients, relations));
  }
}

Tensor Network::unit_vectors(std::span<const Input> texts) const {
  std::vector<Tensor> parts;
  if (!encoder_) {
    for (const Input& text : texts) parts.push_back(text.vectors);
    return torch::cat(parts).to(root_.device());
  }
  // A few units of like length at a time, so that little is padding, and a long text needs no more memory
  // than a short one.
  constexpr std::size_t units_at_once = 16;
  std::vector<std::pair<const Example*, std::size_t>> units;
  for (const Input& text : texts) {
    for (std::size_t unit = 0; unit < text.example->pieces.size(); ++unit)
      units.emplace_back(text.example, unit);
  }
  std::vector<std::int64_t> order(units.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::int64_t i) { return units[i].first->pieces[units[i].second].size(); });
  for (std::size_t first = 0; first < order.size(); first += units_at_once) {
    std::vector<encoder::Sequence> sequences;
    std::vector<Tensor> lower;
    for (const std::int64_t i :
         std::span(order).subspan(first, std::min(units_at_once, order.size() - first))) {
      const auto& [example, unit] = units[i];
      sequences.push_back(example->pieces[unit]);
      if (frozen_layer_ >= 0)
        lower.push_back(torch::tensor(example->lower[unit]).view({sequences.back().size(), -1}));
    }
    const encoder::TokenBatch batch = encoder_->pad(sequences);
    const std::vector<Tensor> states =
        lower.empty()
            ? encoder_->forward(batch)
            : encoder_->forward(batch, frozen_layer_, torch::pad_sequence(lower, true).to(root_.device()));
    const Tensor shares = batch.real.unsqueeze(2) / batch.real.sum(1).view({-1, 1, 1});
    std::vector<Tensor> pooled;
    pooled.reserve(layers_.size());
    for (const int layer : layers_)
      pooled.push_back(settings_.pooling == Pooling::cls ? states[layer].select(1, 0)
                                                         : (states[layer] * shares).sum(1));
    parts.push_back(torch::cat(pooled, 1));
  }
  return torch::cat(parts).index_select(0, indices(order, root_).argsort());
}

Tensor Network::hidden_states(std::span<const Input> texts, Random* random) const {
  const Tensor vectors = torch::cat({root_, learning::dropout(unit_vectors(texts), input_dropout_, random)});
  return learning::dropout((*feed_forward_)(vectors).relu(), dropout_, random);
}

Tensor Network::head_log_probabilities(std::span<const Input> texts, const Tensor& hidden) const {
  const Layout layout(texts);
  const Tensor rows = indices(layout.rows, hidden);
  const auto padded = [&](const Tensor& states) {
    return states.index_select(0, rows).view({std::ssize(texts), layout.longest + 1, -1});
  };
  const Tensor dependents = padded(with_ones(hidden.narrow(1, 0, arc_width_)).mm(arc_weights_));
  const Tensor heads = padded(with_ones(hidden.narrow(1, arc_width_, arc_width_)));
  Tensor scores = dependents.narrow(1, 1, layout.longest).bmm(heads.mT()).relu();
  if (coefficients)
    scores = scores * (*coefficients)(layout.along.to(hidden.device()), layout.against.to(hidden.device()));
  return scores.masked_fill(layout.barred.to(hidden.device()), impossible)
      .flatten(0, 1)
      .index_select(0, indices(layout.places, hidden))
      .log_softmax(1);
}

Tensor Network::label_scores(const Tensor& hidden, const std::vector<std::int64_t>& head_rows) const {
  const Tensor dependents = with_ones(hidden.slice(0, 1).narrow(1, 2 * arc_width_, label_width_));
  const Tensor heads = with_ones(hidden.narrow(1, 2 * arc_width_ + label_width_, label_width_)
                                     .index_select(0, indices(head_rows, hidden)));
  return (dependents.mm(label_weights_).view({-1, label_count, label_width_ + 1}) * heads.unsqueeze(1))
      .sum(2);
}

Tensor Network::loss(std::span<const Input> texts, Random* random) const {
  std::vector<std::int64_t> columns;
  std::vector<std::int64_t> labels;
  std::vector<std::int64_t> head_rows;
  for (const Input& text : texts) {
    add_head_rows(text.example->gold, head_rows);
    for (const Arc& arc : text.example->gold) {
      columns.push_back(column_of(arc.head));
      labels.push_back(static_cast<std::int64_t>(arc.label));
    }
  }
  // The encoder's own dropout draws from libtorch's global generator.
  if (encoder_ && random != nullptr) torch::manual_seed(random->next());
  const Tensor hidden = hidden_states(texts, random);
  const auto cost = [&](const Tensor& log_probabilities, const std::vector<std::int64_t>& right) {
    return torch::nll_loss(log_probabilities, indices(right, hidden), {}, at::Reduction::Sum);
  };
  return cost(head_log_probabilities(texts, hidden), columns) +
         cost(label_scores(hidden, head_rows).log_softmax(1), labels);
}

std::vector<std::vector<Arc>> Network::parse(std::span<const Input> texts, bool join) const {
  const torch::NoGradGuard no_gradients;
  const Tensor hidden = hidden_states(texts, nullptr);
  const Tensor head_scores = head_log_probabilities(texts, hidden);
  if (!head_scores.isfinite().all().item<bool>())
    throw failure("the arc scores are no longer finite; train with lower learning rates");
  const std::vector<float> scores = learning::to_vector(head_scores.cpu());
  const std::size_t columns = head_scores.size(1);
  std::vector<std::vector<Arc>> trees;
  std::vector<std::int64_t> head_rows;
  for (const Input& text : texts) {
    trees.push_back(best_heads(std::span(scores).subspan(head_rows.size() * columns),
                               text.example->units.size(), columns));
    add_head_rows(trees.back(), head_rows);
  }
  // "cc" is the root's label and no other unit's.
  const Tensor best = label_scores(hidden, head_rows).narrow(1, 1, join ? 3 : 2).argmax(1).cpu();
  const auto* label = best.const_data_ptr<std::int64_t>();
  for (std::vector<Arc>& tree : trees) {
    for (Arc& arc : tree) {
      if (arc.head) arc.label = static_cast<Label>(*label + 1);
      ++label;
    }
  }
  return trees;
}

}  // namespace argmine::trees::dbap
