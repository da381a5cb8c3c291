#pragma once

#include "encoder/span_encoder.h"
#include "learning/layers.h"
#include "learning/model_folder.h"
#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

// What one plain pass tells of a sentence's content words.
struct WordSignals {
  static std::vector<WordSignals> read(std::span<const ProbedSentence> sentences,
                                       const encoder::SpanEncoder& encoder);

  std::vector<arrays::Array> states;  // for each layer: words x width, at length 1
  arrays::Array cues;                 // of each word's shape, place and company
  std::vector<std::uint64_t> words, stems;
  std::vector<Span> pieces;
  std::size_t tokens = 0;
};

// A row for each word of the first sentence with each of the second: how alike, and how far apart, they are.
arrays::Array pair_signals(const WordSignals& first, const WordSignals& second);

// Predicts the logarithm of the exact probe's distance.
class ProbeNetwork {
 public:
  using Array = arrays::Array;

  ProbeNetwork(const learning::Recipe& recipe, const encoder::SpanEncoder& encoder,
               learning::Parameters& parameters);

  // What each word adds to a pair as the observed one, and as the hidden one. `states` has all layers side by
  // side. With `random`, dropout is on.
  Array read_words(const Array& states, const Array& cues, Random* random) const;
  // For pairs given by their signals, and by their two words' rows of `read_words`.
  Array log_distances(const Array& pairs, const Array& observed, const Array& hidden) const;

 private:
  double dropout_;
  learning::Linear states_, words_, roles_, pairs_, mixed_, out_;
};

// The exact probe, distilled: a small network over one plain pass of a small encoder.
class FastProbe final : public WordMeasure {
 public:
  FastProbe(const learning::StoredModel& stored, const Options& options);

  WordMatrix read(std::span<const ProbedSentence> sentences) const override;

 private:
  encoder::SpanEncoder encoder_;
  ProbeNetwork network_;
};

}  // namespace argmine::reviews::pigeon
