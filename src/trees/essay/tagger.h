#pragma once

#include <memory>
#include <optional>
#include <string>

#include "encoder/encoder.h"
#include "learning/key_index.h"
#include "learning/recipe.h"
#include "trees/essay/phrases.h"
#include "trees/essay/tags.h"

namespace argmine::trees {

// A recipe's [decoding] table, where its comments explain these.
struct EssaySettings {
  static EssaySettings from(const learning::Recipe& recipe);

  KindOdds favour{};
  int short_words = 0;
  double start = 0;
  double argues = 0;
  double kind_weight = 0;
  double least_counter = 0;
  double needs_work = 0;
};

// The essay model: it gives each phrase of a text its kind. Copies share it, and so may threads.
class Tagger {
 public:
  explicit Tagger(const learning::StoredModel& stored);

  Tagging tag(std::span<const Phrase> phrases, const discourse::WordStates& states) const;

  std::optional<encoder::EncoderName> encoder;
  std::vector<int> layers;
  EssaySettings settings;
  learning::KeyIndex training_texts;

 private:
  struct Networks;
  std::shared_ptr<const Networks> networks_;
};

// For each phrase, its words' mean state in each of the layers.
std::vector<float> phrase_states(std::span<const Phrase> phrases, const discourse::WordStates& states,
                                 const std::vector<int>& layers);

}  // namespace argmine::trees
