#pragma once

#include <memory>
#include <optional>
#include <span>

#include "discourse/word_states.h"
#include "encoder/hub/snapshot.h"
#include "encoder/network.h"
#include "encoder/tokenizers/tokenizer.h"
#include "learning/recipe.h"
#include "papers/dbap/example.h"
#include "papers/dbap/settings.h"

namespace argmine::trees::dbap {

// The highest layer of a tuned encoder that is the same in every epoch and lies under all that are read, or
// -1.
int last_frozen_layer(const learning::Recipe& recipe, const std::vector<int>& layers);

// Eq. 1, as far as it does not depend on training: each unit's vector from a frozen encoder, or its pieces
// for one that is tuned. A recipe's [encoder] table says which.
class UnitEncoder {
 public:
  UnitEncoder(const learning::Recipe& recipe, const encoder::EncoderName& name, const Options& options,
              encoder::Cache cache);

  void encode(std::span<Example> examples) const;
  const encoder::Snapshot& snapshot() const { return snapshot_; }

 private:
  void encode_alone(Example& example) const;
  void encode_in_text(Example& example) const;

  encoder::Snapshot snapshot_;
  int threads_;
  std::size_t longest_ = 0;
  Settings settings_;
  std::optional<encoder::Tokenizer> tokenizer_;
  std::shared_ptr<const encoder::Network> lower_;
  std::shared_ptr<const encoder::Encoder> alone_;
  encoder::SpanEncoder in_text_;
};

}  // namespace argmine::trees::dbap
