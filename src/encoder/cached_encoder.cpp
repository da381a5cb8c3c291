#include "encoder/cached_encoder.h"

#include <fmt/ranges.h>

#include <array>
#include <cstring>

#include "encoder/environment.h"
#include "encoder/fast/float_kernels.h"
#include "encoder/record_log.h"
#include "formats/safetensors.h"

namespace argmine::encoder {
namespace {

namespace fs = std::filesystem;

// Raise it when tokens, windows or the arithmetic change, so that older encodings are not used.
constexpr int cache_version = 1;

// A record holds each token's span, and then each layer's states.
using StoredSpan = std::array<std::uint32_t, 2>;
constexpr std::size_t half_bytes = 2;

std::string serialise(const Encoding& encoding) {
  std::string record;
  for (const Span& token : encoding.tokens) {
    const StoredSpan span = {static_cast<std::uint32_t>(token.start), static_cast<std::uint32_t>(token.end)};
    record.append(reinterpret_cast<const char*>(&span), sizeof span);
  }
  for (const std::vector<float>& states : encoding.states) {
    const std::size_t start = record.size();
    record.resize(start + half_bytes * states.size());
    float_kernels().to_float16(states.data(), states.size(), record.data() + start);
  }
  return record;
}

Encoding deserialise(const std::string& record, std::size_t layers, std::size_t width) {
  const std::size_t count = record.size() / (sizeof(StoredSpan) + half_bytes * layers * width);
  Encoding encoding{std::vector<Span>(count), std::vector<std::vector<float>>(layers)};
  const char* next = record.data();
  for (Span& token : encoding.tokens) {
    StoredSpan span;
    std::memcpy(&span, next, sizeof span);
    token = {span[0], span[1]};
    next += sizeof span;
  }
  for (std::vector<float>& states : encoding.states) {
    states.resize(count * width);
    float_kernels().from_float16(next, states.size(), states.data());
    next += half_bytes * states.size();
  }
  return encoding;
}

class CachedEncoder final : public Encoder {
 public:
  CachedEncoder(std::unique_ptr<Encoder> encoder, std::size_t layers, const fs::path& file,
                const Options& options)
      : encoder_(std::move(encoder)), layers_(layers), log_(file, options) {}

  std::vector<Encoding> encode(std::span<const std::string> texts) const override {
    std::vector<Encoding> encodings(texts.size());
    std::vector<std::size_t> missing;
    std::size_t missing_bytes = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (const auto record = log_.find(texts[i])) {
        encodings[i] = deserialise(*record, layers_, width());
      } else {
        missing.push_back(i);
        missing_bytes += texts[i].size();
      }
      if (!missing.empty() && (missing_bytes >= bytes_between_saves || i + 1 == texts.size())) {
        encode_and_save(texts, std::exchange(missing, {}), encodings);
        missing_bytes = 0;
      }
    }
    return encodings;
  }

  int width() const override { return encoder_->width(); }
  EncoderName name() const override { return encoder_->name(); }
  Precision precision() const override { return encoder_->precision(); }

 private:
  // Of text. A kill in the middle of a whole corpus loses no more work than this.
  static constexpr std::size_t bytes_between_saves = 100'000;

  void encode_and_save(std::span<const std::string> texts, const std::vector<std::size_t>& which,
                       std::vector<Encoding>& encodings) const {
    std::vector<std::string> chosen;
    chosen.reserve(which.size());
    for (const std::size_t i : which) chosen.push_back(texts[i]);
    std::vector<Encoding> fresh = encoder_->encode(chosen);
    for (std::size_t i = 0; i < which.size(); ++i) {
      const std::string record = serialise(std::exchange(fresh[i], {}));
      log_.add(chosen[i], record);
      encodings[which[i]] = deserialise(record, layers_, width());
    }
  }

  std::unique_ptr<Encoder> encoder_;
  std::size_t layers_;
  mutable RecordLog log_;
};

}  // namespace

// A commit never changes, but the user's own folder may.
std::string identity(const Snapshot& snapshot) {
  std::string text = snapshot.name.name + " " + snapshot.name.commit;
  if (snapshot.name.tuned) {
    for (const auto& [name, array] : snapshot.name.tuned->arrays())
      text += name.starts_with(tuned_prefix) ? fingerprint(array.bytes) : "";
  }
  if (!snapshot.name.commit.empty()) return text;
  for (const char* name : {"config.json", "tokenizer.json", "model.safetensors"}) {
    const fs::path file = snapshot.folder / name;
    text += fmt::format(" {} {}", fs::file_size(file), fs::last_write_time(file).time_since_epoch().count());
  }
  return text;
}

fs::path encodings_folder() { return user_cache_folder() / "argmine/encodings"; }

std::unique_ptr<Encoder> with_cache(std::unique_ptr<Encoder> encoder, const Snapshot& snapshot,
                                    const std::vector<int>& layers, const fs::path& folder,
                                    const Options& options) {
  const std::string key = fmt::format("{} {} {} {}", cache_version, identity(snapshot),
                                      static_cast<int>(encoder->precision()), layers);
  const fs::path file =
      folder / fmt::format("{}-{}.bin", fs::path(snapshot.name.name).filename().string(), fingerprint(key));
  return std::make_unique<CachedEncoder>(std::move(encoder), layers.size(), file, options);
}

}  // namespace argmine::encoder
