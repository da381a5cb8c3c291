#pragma once

#include <memory>
#include <span>
#include <vector>

#include "discourse/reading.h"
#include "encoder/span_encoder.h"

namespace argmine::discourse {

// Each word's hidden states: the mean over its pieces. Empty for a model without an encoder.
struct WordStates {
  std::vector<int> layers;
  std::size_t width = 0;
  std::vector<float> values;  // words x layers x width

  std::size_t place_of(int layer) const;
  std::span<const float> at(std::size_t word, std::size_t place) const {
    return std::span(values).subspan((word * layers.size() + place) * width, width);
  }
  // Over some words, in one layer.
  std::vector<float> mean(WordRange words, int layer) const;
};

// The stretches that the encoder reads alone: whole paragraphs or sentences where they fit. They do not
// overlap, so a text costs one pass, and its cost grows with its length and no faster.
std::vector<WordRange> encoder_chunks(const Reading& reading);
// What the encoder reads of one. A word of over 100 letters ends its chunk, and its first 100 stand for it.
Span chunk_span(const Reading& reading, WordRange chunk);

// The one encoder pass that the segmenter, the discourse parser and the argument parser share. The texts'
// chunks share the encoder's batches.
std::vector<WordStates> encode_words(const encoder::SpanEncoder& encoder, std::span<const Reading> readings);
WordStates encode_words(const encoder::SpanEncoder& encoder, const Reading& reading);

}  // namespace argmine::discourse
