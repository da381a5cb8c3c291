// A BiLSTM over each sentence's tokens and another over both passages' sentences; a CRF for the arguments,
// and a perceptron over the sum of two sentences for the pairs.
#include "papers/pigeon/baselines/baselines.h"

#include "papers/pigeon/tagging/network.h"

namespace argmine::reviews::pigeon {
namespace {

class HierarchicalLstm : public torch::nn::Module {
 public:
  explicit HierarchicalLstm(const Parts& parts)
      : hidden_(parts.recipe.integer("network.token_width", 2, 8192) / 2),
        tokens_(register_module("tokens",
                                std::make_shared<BiLstm>(parts.encoder.width(), hidden_, parts.random))),
        sentences_(register_module("sentences",
                                   std::make_shared<SentenceLstm>(2 * hidden_ + parts.encoder.cue_count(),
                                                                  Shape(parts.recipe), parts.random))) {}

  Sides operator()(const std::vector<Tensor>& sentences, const Document& document, Random* random) const {
    // A row of zeros stands first, for the sentences with no token.
    std::vector<std::int64_t> ends, lengths;
    std::int64_t row = 1;
    for (const Tensor& tokens : sentences) {
      const std::int64_t count = tokens.size(0);
      lengths.push_back(count);
      // Each direction's last state, counting in half rows.
      ends.push_back(count > 0 ? 2 * (row + count - 1) : 0);
      ends.push_back(count > 0 ? 2 * row + 1 : 0);
      row += count;
    }
    const Tensor states = torch::constant_pad_nd((*tokens_)(torch::cat(sentences), lengths), {0, 0, 1, 0});
    const Tensor vectors =
        states.view({-1, hidden_}).index_select(0, torch::tensor(ends)).view({-1, 2 * hidden_});
    return split_sides((*sentences_)(vectors, document, 0, random), document);
  }

 private:
  std::int64_t hidden_;
  std::shared_ptr<BiLstm> tokens_;
  std::shared_ptr<SentenceLstm> sentences_;
};

class HLstmCrf final : public Network {
 public:
  explicit HLstmCrf(const Parts& parts)
      : encoder_(parts.encoder),
        negatives_(parts.recipe.integer("loss.negatives", 1)),
        pair_weight_(parts.recipe.number("loss.pairs")),
        least_(parts.recipe.number("decoding.cell", 0, 1)) {
    const Shape shape(parts.recipe);
    lstm_ = register_module("lstm", std::make_shared<HierarchicalLstm>(parts));
    arguments_ = register_module("arguments", std::make_shared<Crf>(shape.width, shape, parts.random));
    cells_ =
        register_module("cells", std::make_shared<Perceptron>(shape.width, shape.width, 1, parts.random));
    // The pipeline's two halves share no weight, so the sum of their losses trains each by itself.
    if (!parts.recipe.flag("network.shared"))
      pair_lstm_ = register_module("pair_lstm", std::make_shared<HierarchicalLstm>(parts));
  }

  Tensor loss(const Document& document, const Labels& labels, Random& random) const override {
    const auto [for_arguments, for_pairs] = read(document, &random);
    const Table gold = labels.cells(document.sizes);
    const Tensor chosen = sample_cells(gold, labels, random);
    const std::int64_t columns = std::max<std::int64_t>(1, for_pairs[rebuttal_side].size(0));
    const Tensor sums = for_pairs[review_side].index_select(0, chosen.floor_divide(columns)) +
                        for_pairs[rebuttal_side].index_select(0, chosen % columns);
    const Tensor pairs = cross_entropy((*cells_)(sums).squeeze(1), to_tensor(gold).take(chosen));
    return arguments_->loss(for_arguments, labels, random) + pair_weight_ * pairs;
  }

  Extraction extract(const Document& document) const override {
    const auto [for_arguments, for_pairs] = read(document, nullptr);
    Extraction extraction = arguments_->extract(for_arguments);
    extraction.pair_by_cells(to_table(cell_logits(for_pairs).sigmoid()), least_);
    return extraction;
  }

  Threshold threshold() const override { return cell_threshold; }

 private:
  std::pair<Sides, Sides> read(const Document& document, Random* random) const {
    const std::vector<Tensor> tokens = encoder_.tokens(document);
    const Sides states = (*lstm_)(tokens, document, random);
    return {states, pair_lstm_ ? (*pair_lstm_)(tokens, document, random) : states};
  }

  Tensor cell_logits(const Sides& states) const {
    return (*cells_)(states[review_side].unsqueeze(1) + states[rebuttal_side]).squeeze(2);
  }

  // For each sentence of a point: its positive cells, and a few of its negative ones.
  Tensor sample_cells(const Table& gold, const Labels& labels, Random& random) const {
    std::vector<std::int64_t> chosen;
    for (const Range point : labels.arguments[review_side]) {
      for (std::size_t i = point.first; i <= point.last; ++i) {
        std::vector<std::int64_t> negative;
        for (std::size_t j = 0; j < gold.columns; ++j)
          (gold(i, j) > 0 ? chosen : negative).push_back(static_cast<std::int64_t>(i * gold.columns + j));
        random.shuffle(negative);
        negative.resize(std::min(negative.size(), negatives_));
        chosen.insert(chosen.end(), negative.begin(), negative.end());
      }
    }
    return torch::tensor(chosen, torch::kInt64);
  }

  const TextEncoder& encoder_;
  std::size_t negatives_;
  double pair_weight_;
  double least_;
  std::shared_ptr<HierarchicalLstm> lstm_, pair_lstm_;
  std::shared_ptr<Crf> arguments_;
  std::shared_ptr<Perceptron> cells_;
};

}  // namespace

std::shared_ptr<Network> make_h_lstm_crf(const Parts& parts) { return std::make_shared<HLstmCrf>(parts); }

}  // namespace argmine::reviews::pigeon
