#pragma once

#include "encoder/span_encoder.h"
#include "papers/pigeon/probe/word_measure.h"

namespace argmine::reviews::pigeon {

// How alike two words' states are in any encoder, on the scale of the exact probe's distances. It agrees with
// that probe only weakly.
class StateCosines final : public WordMeasure {
 public:
  explicit StateCosines(encoder::SpanEncoder encoder) : encoder_(std::move(encoder)) {}

  WordMatrix read(std::span<const ProbedSentence> sentences) const override;

 private:
  encoder::SpanEncoder encoder_;
};

}  // namespace argmine::reviews::pigeon
