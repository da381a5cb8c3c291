#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "discourse/model.h"
#include "support/random.h"

// All that is known of a text's units before any weight of the tree model is applied.
namespace argmine::trees {

using Key = std::uint64_t;

// The hash of a feature's name and its values, which are strings or whole numbers.
template <typename... Values>
Key key(std::string_view name, const Values&... values) {
  Key hash = stable_hash(name);
  [[maybe_unused]] const auto add = [&](const auto& value) {
    if constexpr (std::is_convertible_v<decltype(value), std::string_view>) {
      hash = stable_hash(value, stable_hash(" ", hash));
    } else {
      hash = Random({hash, static_cast<Key>(value)}).next();
    }
  };
  (add(values), ...);
  return hash;
}

// The vectors that describe a unit, by their names in a recipe: the mean of its words' encoder states, its
// first word's, and the discourse network's vectors for the unit and the fence before it.
constexpr std::array<std::string_view, 3> source_names = {"meaning", "opening", "discourse"};
constexpr std::size_t source_count = source_names.size();

struct UnitEvidence {
  Span span;
  std::vector<Key> cues;   // from its own wording
  std::vector<Key> links;  // from its place in the sentence and in the discourse
  std::vector<Key> words;  // each once
  std::vector<std::uint64_t> topic;
  std::string_view opener;  // the kind of cue word that it starts with, or empty
  bool negated = false;
  bool blank = false;  // it has no words, or only marks; only a given unit can be
  std::size_t sentence = 0;
  discourse::Break before = discourse::Break::none;

  // Of its highest discourse unit: its number, its depth, and the argument unit that it attaches to.
  std::size_t top = 0;
  std::size_t depth = 0;
  std::optional<std::size_t> discourse_head;
  Key relation = 0;
};

struct Evidence {
  struct Fence {
    std::size_t width = 0;  // in discourse units, of the node that splits here
    Key label = 0;
  };

  std::vector<UnitEvidence> units;
  std::vector<Fence> fences;                             // before each discourse unit
  std::array<std::vector<float>, source_count> vectors;  // each units x its width

  // The label of the lowest discourse node over both units.
  Key joining_label(std::size_t earlier, std::size_t later) const;
};

// `units` are in order. `layers` are the encoder's that the model reads.
Evidence gather_evidence(const discourse::Reading& reading, const discourse::WordStates& states,
                         const std::vector<int>& layers, const discourse::Analysis& analysis,
                         const std::vector<Span>& units);

}  // namespace argmine::trees
