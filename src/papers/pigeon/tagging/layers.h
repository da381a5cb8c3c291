#pragma once

#include "learning/torch/modules.h"
#include "papers/pigeon/tagging/edge_cues.h"
#include "papers/pigeon/tagging/extraction.h"
#include "papers/pigeon/tagging/text_encoder.h"

// The layers of which PIGEON and its baselines are made. Where one takes a Random*, null means no dropout.
namespace argmine::reviews::pigeon {

using learning::BiLstm;
using learning::Dense;
using torch::Tensor;

// The review's rows, and the rebuttal's.
using Sides = std::array<Tensor, 2>;
Sides split_sides(const Tensor& rows, const Document& document);

// What every network's layers take from its recipe.
struct Shape {
  explicit Shape(const learning::Recipe& recipe);

  std::int64_t width;  // d: of a BiLSTM's two directions together
  double dropout;
  double input_dropout;
  bool limited_transitions;
};

// The setting that trades a network's precision against its recall, and the values to try on dev data.
struct Threshold {
  std::string setting;
  std::vector<double> values;
};
inline const Threshold cell_threshold = {"decoding.cell", {0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7}};

// Review x rebuttal: the cosines of the encoder's sentence vectors, less the document's mean. No gradient
// passes.
Tensor sentence_cosines(const Tensor& vectors, const Document& document);
// 1 for the sentences of each range: ranges x sentences.
Tensor range_mask(std::span<const Range> ranges, std::int64_t sentences);

// Two linear layers with a ReLU between them.
class Perceptron : public torch::nn::Module {
 public:
  Perceptron(std::int64_t inputs, std::int64_t hidden, std::int64_t outputs, Random& random);
  Tensor operator()(const Tensor& input) const { return (*second_)((*first_)(input).relu()); }

 private:
  std::shared_ptr<Dense> first_, second_;
};

// Section 2.1: a BiLSTM over sentence vectors, each with its layout cues.
class SentenceLstm : public torch::nn::Module {
 public:
  SentenceLstm(std::int64_t inputs, const Shape& shape, Random& random);

  // Over the document's sentences from `first` on, as one sequence.
  Tensor operator()(const Tensor& vectors, const Document& document, std::size_t first, Random* random) const;
  // Over each passage by itself.
  Sides each_side(const Tensor& vectors, const Document& document, Random* random) const;

 private:
  double dropout_;
  std::shared_ptr<BiLstm> lstm_;
};

// A BIOES CRF over a passage's states.
class Crf : public torch::nn::Module {
 public:
  Crf(std::int64_t inputs, const Shape& shape, Random& random);

  // The states are of passages of one length, end to end. This is the sum of -log p(its spans' tags | its
  // states).
  Tensor loss(const Tensor& states, std::span<const std::vector<Range>> spans, Random& random) const;
  // `eagerness` is added to the score of every span.
  Tagging tag(const Tensor& states, double eagerness = 0) const;

  // Eq. 7, and the arguments of both passages.
  Tensor loss(const Sides& states, const Labels& labels, Random& random) const;
  Extraction extract(const Sides& states) const;

 private:
  std::vector<float> transitions() const;

  double dropout_;
  std::vector<float> limits_;
  std::shared_ptr<Dense> emissions_;
  Tensor transitions_;
};

// Section 2.4's dual sequence taggers: for an argument of one passage, a BiLSTM and a CRF tag its partners
// in the other. Reads the recipe's [pair_tagger] and [decoding] tables.
class PairTaggers : public torch::nn::Module {
 public:
  PairTaggers(const learning::Recipe& recipe, Random& random);

  // What they may see besides the states. `edges` is review x rebuttal.
  std::vector<EdgeCues> cues(Table edges, const Tensor& vectors, const Document& document) const;
  // Eq. 8, over the gold arguments.
  Tensor loss(const Sides& states, std::span<const EdgeCues> cues, const Labels& labels,
              Random& random) const;
  // Pairs the extraction's arguments.
  void pair(const Sides& states, std::span<const EdgeCues> cues, Extraction& extraction) const;
  Threshold threshold() const;

 private:
  // The other passage once for each argument, end to end.
  Tensor read(const Sides& states, std::span<const EdgeCues> cues, std::size_t side,
              std::span<const Range> arguments) const;

  bool with_edges_;
  bool with_cosines_;
  bool by_union_;
  double least_;
  double eagerness_;
  std::array<std::shared_ptr<BiLstm>, 2> lstms_;  // by the argument's side
  std::array<std::shared_ptr<Crf>, 2> crfs_;
};

// Summed binary cross-entropy.
Tensor cross_entropy(const Tensor& logits, const Tensor& targets);

}  // namespace argmine::reviews::pigeon
