// The mutual guidance framework: PIGEON's taggers, with the argument tagger before the graph, and one graph
// of shared words.
#include "papers/pigeon/baselines/baselines.h"
#include "papers/pigeon/baselines/overlap_graph.h"
#include "papers/pigeon/network/network.h"
#include "papers/pigeon/tagging/network.h"

namespace argmine::reviews::pigeon {
namespace {

class Mgf final : public Network {
 public:
  explicit Mgf(const Parts& parts) : encoder_(parts.encoder), shape_(parts.recipe) {
    const auto& [recipe, encoder, random] = parts;
    const std::int64_t width = shape_.width;
    sentences_ = register_module(
        "sentences", std::make_shared<SentenceLstm>(encoder.width() + encoder.cue_count(), shape_, random));
    argument_lstm_ = register_module("argument_lstm", std::make_shared<BiLstm>(width, width / 2, random));
    arguments_ = register_module("arguments", std::make_shared<Crf>(width, shape_, random));
    pairs_ = register_module("pairs", std::make_shared<PairTaggers>(recipe, random));
    gcn_ = register_module("gcn",
                           std::make_shared<Gcn>(recipe.integer("graph.blocks", 0, 100), 1, width, random));
  }

  Tensor loss(const Document& document, const Labels& labels, Random& random) const override {
    const States states = read(document, &random);
    const Tensor mining = arguments_->loss(states.for_arguments, labels, random);
    return mining + pairs_->loss(states.for_pairs, states.cues, labels, random);
  }

  Extraction extract(const Document& document) const override {
    const States states = read(document, nullptr);
    Extraction extraction = arguments_->extract(states.for_arguments);
    pairs_->pair(states.for_pairs, states.cues, extraction);
    return extraction;
  }

  Threshold threshold() const override { return pairs_->threshold(); }

 private:
  struct States {
    Sides for_arguments, for_pairs;
    std::vector<EdgeCues> cues;
  };

  States read(const Document& document, Random* random) const {
    const Tensor vectors = encoder_.sentences(document);
    Sides sentences = sentences_->each_side(vectors, document, random), tagged;
    for (const std::size_t side : sides) {
      sentences[side] = learning::dropout(sentences[side], shape_.dropout, random);
      tagged[side] = (*argument_lstm_)(sentences[side]);
    }
    const SubGraph graph = overlap_graph(document);
    const Tensor related =
        (*gcn_)(torch::cat(sentences) + torch::cat(tagged), {symmetrically_normalised(graph)});
    return {tagged, split_sides(related, document),
            pairs_->cues(inter_passage_edges({graph}, document), vectors, document)};
  }

  const TextEncoder& encoder_;
  Shape shape_;
  std::shared_ptr<SentenceLstm> sentences_;
  std::shared_ptr<BiLstm> argument_lstm_;
  std::shared_ptr<Crf> arguments_;
  std::shared_ptr<PairTaggers> pairs_;
  std::shared_ptr<Gcn> gcn_;
};

}  // namespace

std::shared_ptr<Network> make_mgf(const Parts& parts) { return std::make_shared<Mgf>(parts); }

}  // namespace argmine::reviews::pigeon
