#pragma once

#include <functional>
#include <optional>

#include "encoder/encoder.h"

namespace argmine::encoder {

// What every model holds of an encoder. Copies share it, and a model with none holds an empty one.
//
//   const SpanEncoder encoder(name, options, {6, 8}, Cache::off);
//   encoder.pool(texts, spans, [&](std::size_t text, const std::vector<float>& mean) { ... });
class SpanEncoder {
 public:
  SpanEncoder() = default;
  SpanEncoder(const std::optional<EncoderName>& name, const Options& options, std::vector<int> layers,
              Cache cache);
  // Reads its last layer.
  explicit SpanEncoder(std::shared_ptr<const Encoder> encoder) : layers_{-1}, encoder_(std::move(encoder)) {}

  explicit operator bool() const { return encoder_ != nullptr; }
  std::size_t width() const { return encoder_ ? encoder_->width() : 0; }
  const std::vector<int>& layers() const { return layers_; }
  // With the commit that was loaded.
  std::optional<EncoderName> name() const {
    return encoder_ ? std::optional(encoder_->name()) : std::nullopt;
  }

  // Hands over each text's token states, in order. Only those of a few pages are held at a time.
  void read(std::span<const std::string> texts, const std::function<void(std::size_t, Encoding)>& use) const;
  std::vector<Encoding> read(std::span<const std::string> texts) const { return encoder_->encode(texts); }

  // For each span of each text in turn, and each layer: the mean state of the tokens that overlap the span.
  // A text's spans are in order.
  void pool(std::span<const std::string> texts, std::span<const std::vector<Span>> spans,
            const std::function<void(std::size_t text, const std::vector<float>& mean)>& use) const;

 private:
  std::vector<int> layers_;
  std::shared_ptr<const Encoder> encoder_;
};

}  // namespace argmine::encoder
