// Multi-layer multi-cross encoding: each layer has a BiLSTM over each passage, a table of sentence pairs that
// goes through a 2-D GRU, and attention from the table back to both passages.
#include <fmt/format.h>

#include "papers/pigeon/baselines/baselines.h"
#include "papers/pigeon/baselines/gru_2d.h"
#include "papers/pigeon/tagging/network.h"

namespace argmine::reviews::pigeon {
namespace {

struct State {
  Sides passages;
  Tensor table;      // review x rebuttal x width; undefined before the first layer, and with no rebuttal
  Tensor attention;  // review x rebuttal: both directions' weights, summed over the layers
};

Tensor normalised(const Tensor& states) { return torch::layer_norm(states, {states.size(-1)}); }

class CrossLayer : public torch::nn::Module {
 public:
  CrossLayer(std::int64_t width, std::int64_t table_width, Random& random)
      : lstm_(register_module("lstm", std::make_shared<BiLstm>(width, width / 2, random))),
        rows_(register_module("rows", std::make_shared<Dense>(width, table_width, random))),
        columns_(register_module("columns", std::make_shared<Dense>(width, table_width, random))),
        gru_(register_module("gru", std::make_shared<Gru2d>(table_width, table_width / 2, random))),
        attention_(register_module("attention", std::make_shared<Dense>(table_width, 1, random))) {}

  State operator()(State state) const {
    for (Tensor& passage : state.passages) passage = normalised(passage + (*lstm_)(passage));
    const auto [review, rebuttal] = state.passages;
    if (rebuttal.size(0) == 0) return state;
    Tensor table = ((*rows_)(review).unsqueeze(1) + (*columns_)(rebuttal)).relu();
    if (state.table.defined()) table = table + state.table;
    table = normalised(table + (*gru_)(table));
    const Tensor scores = (*attention_)(table).squeeze(2);
    const Tensor along = scores.softmax(1), down = scores.softmax(0);
    constexpr double fading = 0.9;  // a lower layer's attention counts for less
    return {{review + along.mm(rebuttal), rebuttal + down.t().mm(review)},
            table,
            state.attention.defined() ? along + down + fading * state.attention : along + down};
  }

 private:
  std::shared_ptr<BiLstm> lstm_;
  std::shared_ptr<Dense> rows_, columns_;
  std::shared_ptr<Gru2d> gru_;
  std::shared_ptr<Dense> attention_;
};

class Mlmc final : public Network {
 public:
  explicit Mlmc(const Parts& parts)
      : encoder_(parts.encoder),
        shape_(parts.recipe),
        pair_weight_(parts.recipe.number("loss.pairs")),
        attention_weight_(parts.recipe.number("loss.attention")),
        least_(parts.recipe.number("decoding.cell", 0, 1)) {
    const auto& [recipe, encoder, random] = parts;
    const std::int64_t table_width = recipe.integer("network.table_width", 2, 8192) / 2 * 2;
    sentences_ = register_module(
        "sentences", std::make_shared<SentenceLstm>(encoder.width() + encoder.cue_count(), shape_, random));
    for (int l = 0; l < recipe.integer("network.layers", 1, 100); ++l)
      layers_.push_back(register_module(fmt::format("layer{}", l),
                                        std::make_shared<CrossLayer>(shape_.width, table_width, random)));
    arguments_ = register_module("arguments", std::make_shared<Crf>(shape_.width, shape_, random));
    cells_ = register_module("cells", std::make_shared<Perceptron>(table_width, table_width, 1, random));
  }

  Tensor loss(const Document& document, const Labels& labels, Random& random) const override {
    const State state = read(document, &random);
    Tensor mining = arguments_->loss(state.passages, labels, random);
    if (!state.table.defined()) return mining;
    // Attention gains on the cells of a pair, and loses on all others.
    const Tensor gold = to_tensor(labels.cells(document.sizes));
    return mining + pair_weight_ * cross_entropy(cell_logits(state), gold) +
           attention_weight_ * (state.attention * (1 - 2 * gold)).sum();
  }

  Extraction extract(const Document& document) const override {
    const State state = read(document, nullptr);
    Extraction extraction = arguments_->extract(state.passages);
    if (state.table.defined()) extraction.pair_by_cells(to_table(cell_logits(state).sigmoid()), least_);
    return extraction;
  }

  Threshold threshold() const override { return cell_threshold; }

 private:
  State read(const Document& document, Random* random) const {
    State state{sentences_->each_side(encoder_.sentences(document), document, random)};
    for (Tensor& passage : state.passages) passage = learning::dropout(passage, shape_.dropout, random);
    for (const auto& layer : layers_) state = (*layer)(state);
    return state;
  }

  Tensor cell_logits(const State& state) const { return (*cells_)(state.table).squeeze(2); }

  const TextEncoder& encoder_;
  Shape shape_;
  double pair_weight_;
  double attention_weight_;
  double least_;
  std::shared_ptr<SentenceLstm> sentences_;
  std::vector<std::shared_ptr<CrossLayer>> layers_;
  std::shared_ptr<Crf> arguments_;
  std::shared_ptr<Perceptron> cells_;
};

}  // namespace

std::shared_ptr<Network> make_mlmc(const Parts& parts) { return std::make_shared<Mlmc>(parts); }

}  // namespace argmine::reviews::pigeon
