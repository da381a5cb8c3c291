#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "argmine/discourse_tree.h"
#include "discourse/reading.h"
#include "discourse/schemes.h"
#include "discourse/word_states.h"
#include "learning/key_index.h"
#include "learning/recipe.h"
#include "learning/weights.h"

namespace argmine::learning {
class Parameters;
struct StoredModel;
}  // namespace argmine::learning

namespace argmine::discourse {

class Network;

// A discourse tree with what the network made of its units, which the argument parser builds on.
struct Analysis {
  DiscourseTree tree;
  std::size_t width = 0;
  std::vector<float> unit_vectors;   // units x width
  std::vector<float> fence_vectors;  // (units + 1) x width
};

struct Request {
  std::vector<Span> spans;  // the stretches to parse; empty for the whole text
  bool cut = true;          // whether to cut the stretches into units, or to keep each as one
  std::size_t scheme = 0;
};

// A recipe's [parsing] table. Training need not parse, so it checks these before it starts.
struct ParsingSettings {
  double start_threshold = 0;
  bool whole_paragraphs = false;

  static ParsingSettings from(const learning::Recipe& recipe) {
    return {recipe.number("parsing.start_threshold", 0, 1), recipe.flag("parsing.whole_paragraphs")};
  }
};

// A network with all that is needed to use it. It owns no encoder, so that one pass can serve two models.
struct Model {
  // `state_width` is one encoder layer's, and 0 without an encoder.
  static Model create(const learning::Recipe& recipe, learning::KeyIndex keys, Schemes schemes,
                      std::optional<encoder::EncoderName> encoder, std::size_t state_width,
                      learning::Parameters& parameters);
  static Model load(const learning::StoredModel& stored);
  // Of the same shape, but with other parameters.
  static Model like(const learning::StoredModel& stored, learning::Parameters& parameters);
  // With the network's weights, which training holds.
  learning::StoredModel store(learning::Weights weights) const;

  // The encoder's layers that the network reads.
  std::vector<int> layers() const;
  // Five for each word: its keys' rows in the network's table, 0 for an unknown key.
  std::vector<std::int64_t> key_rows(const Reading& reading) const;

  // An encoder of another width than the one that it was trained on is bad input.
  void check_width(std::size_t width) const;

  Analysis analyse(const Reading& reading, const WordStates& states, const Request& request) const;

  std::string name;
  learning::Recipe recipe;
  learning::KeyIndex keys;
  Schemes schemes;
  std::optional<encoder::EncoderName> encoder;
  std::size_t state_width = 0;
  std::shared_ptr<Network> network;
};

}  // namespace argmine::discourse
