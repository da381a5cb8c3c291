#pragma once

#include <cstdint>
#include <vector>

#include "encoder/span_encoder.h"
#include "reviews/outline/outline.h"

namespace argmine::reviews {

// One pass of the encoder over a document, which pairs and labels both read. The review's tokens come first.
struct TokenStates {
  std::size_t width = 0;                   // 0 where there is no encoder
  std::vector<std::vector<float>> layers;  // for each layer that the encoder was opened with: tokens x width
  std::vector<std::size_t> ends;           // of each token, in its sentence's plain text
  std::vector<std::int64_t> starts = {0};  // each sentence's first token, and past the last
};

// With `window_words` above 0, neighbouring sentences are encoded together up to that many words.
// In a document of over 120,000 letters, neighbouring tokens may share one state,
// their mean, so that there are about 120,000 states at most.
TokenStates encode_document(const Outline& review, const Outline& rebuttal,
                            const encoder::SpanEncoder& encoder, std::size_t window_words);

}  // namespace argmine::reviews
