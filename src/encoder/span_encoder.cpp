#include "encoder/span_encoder.h"

#include "encoder/vectors.h"

namespace argmine::encoder {

SpanEncoder::SpanEncoder(const std::optional<EncoderName>& name, const Options& options,
                         std::vector<int> layers, Cache cache)
    : layers_(std::move(layers)), encoder_(name ? open_encoder(*name, options, layers_, cache) : nullptr) {}

void SpanEncoder::read(std::span<const std::string> texts,
                       const std::function<void(std::size_t, Encoding)>& use) const {
  constexpr std::size_t bytes_at_once = 24'000;
  for (std::size_t first = 0, end = 0; first < texts.size(); first = end) {
    for (std::size_t bytes = 0; end < texts.size() && bytes < bytes_at_once;) bytes += texts[end++].size();
    std::vector<Encoding> encodings = encoder_->encode(texts.subspan(first, end - first));
    for (std::size_t i = first; i < end; ++i) use(i, std::move(encodings[i - first]));
  }
}

void SpanEncoder::pool(std::span<const std::string> texts, std::span<const std::vector<Span>> spans,
                       const std::function<void(std::size_t, const std::vector<float>&)>& use) const {
  read(texts, [&](std::size_t text, const Encoding& encoding) {
    const std::vector<Span>& tokens = encoding.tokens;
    Span rows;
    for (const Span span : spans[text]) {
      while (rows.start < tokens.size() && tokens[rows.start].end <= span.start) ++rows.start;
      for (rows.end = rows.start; rows.end < tokens.size() && tokens[rows.end].start < span.end;) ++rows.end;
      for (const std::vector<float>& layer : encoding.states) use(text, mean_of_rows(layer, width(), rows));
    }
  });
}

}  // namespace argmine::encoder
