#pragma once

#include "encoder/checkpoint.h"
#include "encoder/hub/snapshot.h"
#include "encoder/network.h"
#include "encoder/span_encoder.h"
#include "encoder/tokenizers/tokenizer.h"
#include "papers/pigeon/probe/table_cache.h"
#include "papers/pigeon/tagging/document.h"
#include "papers/pigeon/tagging/lazy.h"

namespace argmine::reviews::pigeon {

// Sentences as an encoder takes them. The kept stretches, end to end, are the sentences' tokens in order.
struct Windows {
  std::vector<encoder::Sequence> sequences;
  std::vector<Span> kept;
  std::vector<std::int64_t> lengths;  // of each sentence, in tokens
};

// A pretrained encoder as it was published or as a matcher tuned it, up to one layer. Any thread may use it.
class FrozenEncoder {
 public:
  FrozenEncoder(const encoder::EncoderName& name, int layer, const Options& options, encoder::Cache cache);

  // Each sentence by itself.
  Windows alone(std::span<const std::string> sentences) const;
  // The sentences as running text, with the query before each window of them. A window holds `tokens` in
  // all, and the query may fill a quarter of that.
  Windows after_query(const std::string& query, std::span<const std::string> sentences, int tokens) const;
  // As much of a text as its first tokens cover.
  std::string cut(const std::string& text, std::size_t tokens) const;

  const encoder::SpanEncoder& states() const { return *encoder_; }
  // A row for each sentence: the mean of its tokens' states.
  Table sentence_vectors(const Document& document) const;
  Table sentence_vectors(const Windows& windows) const;

  const encoder::Snapshot& snapshot() const { return snapshot_; }
  encoder::Checkpoint checkpoint() const {
    return encoder::Checkpoint(snapshot_.folder, snapshot_.name.tuned);
  }
  int layer() const { return layer_; }
  std::size_t width() const { return architecture_.width; }
  // All that its results depend on besides the text.
  const std::string& settings() const { return settings_; }

 private:
  encoder::Snapshot snapshot_;
  encoder::Architecture architecture_;
  int layer_;
  std::string settings_;
  encoder::Tokenizer tokenizer_;
  Lazy<encoder::SpanEncoder> encoder_;
  Lazy<std::unique_ptr<encoder::Network>> network_;
  TableCache vectors_;
};

}  // namespace argmine::reviews::pigeon
