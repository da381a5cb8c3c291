#include "papers/pigeon/network/network.h"

#include "papers/pigeon/network/pigeon.h"
#include "support/errors.h"

namespace argmine::reviews::pigeon {
namespace {

class Pigeon final : public Network {
 public:
  explicit Pigeon(const Parts& parts)
      : encoder_(parts.encoder),
        shape_(parts.recipe),
        settings_(GraphSettings::from(parts.recipe)),
        lambda_(parts.recipe.number("contrastive.lambda")),
        mu_(parts.recipe.number("contrastive.mu", 0, 1)),
        spare_gold_(parts.recipe.text("contrastive.dropping") == "noisy") {
    const auto& [recipe, encoder, random] = parts;
    if (const std::string name = recipe.text("contrastive.dropping"); !spare_gold_ && name != "random")
      throw bad_input("the setting 'contrastive.dropping' must be noisy or random, not '{}'", name);
    const std::int64_t width = shape_.width;
    const int blocks = recipe.integer("graph.blocks", 0, 100);
    if (blocks == 0 || settings_.count() == 0) lambda_ = 0;  // The two views would be the same.
    // The layers that every ablation has come first, so that one seed gives them the same first weights.
    sentences_ = register_module(
        "sentences", std::make_shared<SentenceLstm>(encoder.width() + encoder.cue_count(), shape_, random));
    argument_lstm_ = register_module("argument_lstm", std::make_shared<BiLstm>(width, width / 2, random));
    arguments_ = register_module("arguments", std::make_shared<Crf>(width, shape_, random));
    pairs_ = register_module("pairs", std::make_shared<PairTaggers>(recipe, random));
    gcn_ = register_module("gcn", std::make_shared<Gcn>(blocks, settings_.count(), width, random));
    if (lambda_ > 0)
      projection_ = register_module("projection", std::make_shared<Perceptron>(width, width, width, random));
  }

  // Eq. 10
  Tensor loss(const Document& document, const Labels& labels, Random& random) const override {
    const States states = read(document, &random);
    const Tensor mining = arguments_->loss(states.o, labels, random);
    Tensor joint = mining + pairs_->loss(states.z_hat, states.cues, labels, random);
    if (lambda_ == 0) return joint;
    const Graphs view = drop_edges(states.graphs, document, spare_gold_ ? &labels : nullptr, mu_, random);
    const Tensor z_tilde = (*gcn_)(states.h, row_normalised(view));
    return joint + lambda_ * graph_contrastive_loss((*projection_)(states.z), (*projection_)(z_tilde));
  }

  Extraction extract(const Document& document) const override {
    const States states = read(document, nullptr);
    Extraction extraction = arguments_->extract(states.o);
    pairs_->pair(states.z_hat, states.cues, extraction);
    return extraction;
  }

  Threshold threshold() const override { return pairs_->threshold(); }

 private:
  // By the paper's letters.
  struct States {
    Graphs graphs;
    Tensor h, z;
    Sides o, z_hat;
    std::vector<EdgeCues> cues;
  };

  States read(const Document& document, Random* random) const {
    States states{graph_decomposition(document, settings_)};
    const Tensor vectors = encoder_.sentences(document);
    states.cues = pairs_->cues(inter_passage_edges(states.graphs, document), vectors, document);
    states.h = learning::dropout(torch::cat(sentences_->each_side(vectors, document, random)), shape_.dropout,
                                 random);
    states.z = (*gcn_)(states.h, row_normalised(states.graphs));
    const Sides z = split_sides(states.z, document);
    for (const std::size_t side : sides) {
      states.o[side] = (*argument_lstm_)(z[side]);
      states.z_hat[side] = z[side] + states.o[side];
    }
    return states;
  }

  const TextEncoder& encoder_;
  Shape shape_;
  GraphSettings settings_;
  double lambda_;
  double mu_;
  bool spare_gold_;
  std::shared_ptr<SentenceLstm> sentences_;
  std::shared_ptr<Gcn> gcn_;
  std::shared_ptr<BiLstm> argument_lstm_;
  std::shared_ptr<Crf> arguments_;
  std::shared_ptr<PairTaggers> pairs_;
  std::shared_ptr<Perceptron> projection_;  // g
};

}  // namespace

std::shared_ptr<Network> make_pigeon(const Parts& parts) { return std::make_shared<Pigeon>(parts); }

Gcn::Gcn(std::size_t blocks, std::size_t graphs, std::int64_t width, Random& random) : blocks(blocks) {
  for (std::size_t l = 0; l < blocks; ++l) {
    for (std::size_t g = 0; g < graphs; ++g) {
      this->blocks[l].push_back(register_module(fmt::format("block{}_graph{}", l, g),
                                                std::make_shared<Dense>(width, width, random)));
    }
  }
}

Tensor Gcn::operator()(Tensor states, const Graphs& graphs) const {
  std::vector<Tensor> adjacency;
  for (const SubGraph& graph : graphs) adjacency.push_back(to_tensor(graph.edges));
  for (const auto& block : blocks) {
    const Tensor previous = states;
    for (std::size_t g = 0; g < graphs.size(); ++g) {
      const auto& [rows, columns, edges] = graphs[g];
      const Tensor heard = (*block[g])(adjacency[g].mm(previous.slice(0, columns.start, columns.end))).relu();
      const auto above = static_cast<std::int64_t>(rows.start);
      states = states + torch::constant_pad_nd(heard, {0, 0, above, states.size(0) - above - heard.size(0)});
    }
  }
  return states;
}

Tensor graph_contrastive_loss(const Tensor& u, const Tensor& v) {
  // Stacked, each row's denominator is every cosine but its own, and its other view lies half-way round.
  const Tensor both = torch::cat({u, v});
  const Tensor units = both / both.norm(2, 1, true).clamp_min(1e-8);
  const Tensor cosines = units.mm(units.t());
  const Tensor others = cosines.masked_fill(torch::eye(both.size(0), torch::kBool), -INFINITY);
  return others.logsumexp(1).mean() - cosines.diagonal(u.size(0)).mean();
}

}  // namespace argmine::reviews::pigeon
