#include "discourse/word_states.h"

#include <algorithm>
#include <utility>

#include "encoder/vectors.h"
#include "support/errors.h"
#include "text/unicode.h"

namespace argmine::discourse {
namespace {

// In words and marks. The longest chunk is about 350 pieces of Russian, within any encoder's 512.
constexpr std::size_t longest_chunk = 200;
// A heading or a short paragraph is read with what follows it.
constexpr std::size_t shortest_chunk = 60;
// In letters. Anything longer is pasted data or text that lost its spaces, and could take gigabytes of
// states.
constexpr std::size_t longest_word = 100;

std::size_t chunk_end(const Reading& reading, std::size_t first) {
  const std::size_t limit = std::min(first + longest_chunk, reading.words.size());
  std::size_t last_sentence = limit;
  for (std::size_t end = first + 1; end <= limit; ++end) {
    if (reading.words[end - 1].span.size() > longest_word) return end;
    if (end < first + shortest_chunk) continue;
    if (reading.breaks[end] >= Break::paragraph) return end;
    if (reading.breaks[end] == Break::sentence) last_sentence = end;
  }
  return last_sentence;
}

}  // namespace

std::size_t WordStates::place_of(int layer) const {
  const auto found = std::ranges::find(layers, layer);
  if (found == layers.end()) throw failure("the encoder was opened without its layer {}", layer);
  return found - layers.begin();
}

std::vector<float> WordStates::mean(WordRange words, int layer) const {
  const std::size_t column = place_of(layer) * width;
  return encoder::mean_of_rows(values, layers.size() * width, {words.first, words.end},
                               {column, column + width});
}

std::vector<WordRange> encoder_chunks(const Reading& reading) {
  std::vector<WordRange> chunks;
  for (std::size_t first = 0; first < reading.words.size(); first = chunks.back().end) {
    chunks.push_back({first, chunk_end(reading, first)});
  }
  return chunks;
}

Span chunk_span(const Reading& reading, WordRange chunk) {
  const Span last = reading.words[chunk.end - 1].span;
  return {reading.words[chunk.first].span.start, std::min(last.end, last.start + longest_word)};
}

WordStates encode_words(const encoder::SpanEncoder& encoder, const Reading& reading) {
  return std::move(encode_words(encoder, std::span(&reading, 1)).front());
}

std::vector<WordStates> encode_words(const encoder::SpanEncoder& encoder, std::span<const Reading> readings) {
  std::vector<WordStates> states(readings.size());
  if (!encoder) return states;
  std::vector<std::string> texts;
  std::vector<std::vector<Span>> words;
  std::vector<WordStates*> owners;
  for (std::size_t r = 0; r < readings.size(); ++r) {
    states[r] = {encoder.layers(), encoder.width()};
    states[r].values.reserve(readings[r].words.size() * encoder.layers().size() * encoder.width());
    for (const WordRange chunk : encoder_chunks(readings[r])) {
      const Span span = chunk_span(readings[r], chunk);
      texts.push_back(text::to_utf8(text::slice(readings[r].text, span)));
      owners.push_back(&states[r]);
      std::vector<Span>& own = words.emplace_back();
      for (const text::Word& word : std::span(readings[r].words).subspan(chunk.first, chunk.size()))
        own.push_back({word.span.start - span.start, word.span.end - span.start});
    }
  }
  encoder.pool(texts, words, [&](std::size_t chunk, const std::vector<float>& mean) {
    encoder::append(owners[chunk]->values, mean);
  });
  return states;
}

}  // namespace argmine::discourse
