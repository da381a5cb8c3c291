#include "discourse/word_encoder.h"

#include <algorithm>
#include <utility>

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
constexpr std::size_t letters_at_once = 16'000;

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

void pool_pieces(const Reading& reading, WordRange chunk, const encoder::Encoding& encoding,
                 WordStates& states) {
  const std::size_t origin = chunk_span(reading, chunk).start;
  const std::vector<Span>& pieces = encoding.tokens;
  std::size_t first = 0;
  for (std::size_t word = chunk.first; word < chunk.end; ++word) {
    const Span span = reading.words[word].span;
    while (first < pieces.size() && origin + pieces[first].end <= span.start) ++first;
    std::size_t end = first;
    while (end < pieces.size() && origin + pieces[end].start < span.end) ++end;
    for (std::size_t piece = first; piece < end; ++piece) {
      const float share = 1 / static_cast<float>(end - first);
      float* sum = &states.values[word * states.layers.size() * states.width];
      for (const std::vector<float>& layer : encoding.states) {
        for (std::size_t i = 0; i < states.width; ++i) sum[i] += share * layer[piece * states.width + i];
        sum += states.width;
      }
    }
  }
}

}  // namespace

std::size_t WordStates::place_of(int layer) const {
  const auto found = std::ranges::find(layers, layer);
  if (found == layers.end()) throw failure("the encoder was opened without its layer {}", layer);
  return found - layers.begin();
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

WordEncoder::WordEncoder(const encoder::EncoderName& name, const Options& options, std::vector<int> layers,
                         Cache cache)
    : layers_(std::move(layers)) {
  std::ranges::sort(layers_);
  layers_.erase(std::unique(layers_.begin(), layers_.end()), layers_.end());
  encoder_ = cache == Cache::on ? encoder::open_cached_encoder(name, options, layers_)
                                : encoder::open_encoder(name, options, layers_);
}

WordStates WordEncoder::encode(const Reading& reading) const {
  return std::move(encode(std::span(&reading, 1)).front());
}

std::vector<WordStates> WordEncoder::encode(std::span<const Reading> readings) const {
  std::vector<WordStates> states(readings.size());
  if (!encoder_) return states;
  std::vector<std::pair<std::size_t, WordRange>> chunks;
  for (std::size_t r = 0; r < readings.size(); ++r) {
    states[r] = {layers_, static_cast<std::size_t>(encoder_->width())};
    states[r].values.resize(readings[r].words.size() * layers_.size() * states[r].width);
    for (const WordRange chunk : encoder_chunks(readings[r])) chunks.emplace_back(r, chunk);
  }
  for (std::size_t first = 0, end = 0; first < chunks.size(); first = end) {
    std::vector<std::string> texts;
    for (std::size_t letters = 0; end < chunks.size() && letters < letters_at_once; ++end) {
      const auto& [r, chunk] = chunks[end];
      const Span span = chunk_span(readings[r], chunk);
      texts.push_back(text::to_utf8(text::slice(readings[r].text, span)));
      letters += span.size();
    }
    const std::vector<encoder::Encoding> encodings = encoder_->encode(texts);
    for (std::size_t i = first; i < end; ++i) {
      const auto& [r, chunk] = chunks[i];
      pool_pieces(readings[r], chunk, encodings[i - first], states[r]);
    }
  }
  return states;
}

}  // namespace argmine::discourse
